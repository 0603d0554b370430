<!--
  The speed benchmark: the particles of DualSPHysics' stock 3D dam break, with its equations in
  verlet.xml. Particles stand on the nodes (i, j, k) * spacing, so each box reaches half a spacing past them.
-->
<Case dims="3" spacing="0.0085">
  <Variables>
    <Function name="node" of="length">floor(length / spacing + 0.5 + 1e-9)</Function>
    <Function name="low" of="i, j, k">(vec(i, j, k) - vec(0.5)) * spacing</Function>
    <Function name="high" of="i, j, k">(vec(i, j, k) + vec(0.5)) * spacing</Function>
    <Variable name="nx" value="node(1.6)"/>
    <Variable name="ny" value="node(0.67)"/>
    <Variable name="nz" value="node(0.4)"/>
    <Variable name="top" value="max(nz, node(0.45)) * spacing"/>
  </Variables>
  <Fluid name="water" density="1000" sound_speed="20 * sqrt(9.81 * 0.3)"
         pressure="1000 * 9.81 * (node(0.3) * spacing - r.z)">
    <Box min="low(1, 1, 1)" max="high(node(0.4), ny - 1, node(0.3))"/>
  </Fluid>
  <Wall name="tank">
    <Box min="low(0, 0, 0)" max="high(nx, ny, 0)"/>
    <Box min="low(0, 0, 1)" max="high(nx, 0, nz)"/>
    <Box min="low(0, ny, 1)" max="high(nx, ny, nz)"/>
    <Box min="low(0, 1, 1)" max="high(0, ny - 1, nz)"/>
    <Box min="low(nx, 1, 1)" max="high(nx, ny - 1, nz)"/>
  </Wall>
  <Wall name="obstacle">
    <Box min="low(node(0.9), node(0.24), 1)" max="high(node(1.02), node(0.36), node(0.45))"/>
    <Subtract>
      <Box min="low(node(0.9) + 1, node(0.24) + 1, 0)" max="high(node(1.02) - 1, node(0.36) - 1, node(0.45) - 1)"/>
    </Subtract>
  </Wall>
  <Model preset="verlet.xml"/>
  <Domain min="0, 0, 0" max="nx * spacing, ny * spacing, 1.5 * top"/>
  <!-- No probe, but a row of totals.csv this often, for the gate. -->
  <Probes every="0.05"/>
  <Time end="1.6"/>
</Case>
