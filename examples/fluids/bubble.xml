<!-- A rising bubble: case 1 of Hysing et al. (2009). Case 2 has gas_density=1, gas_viscosity=0.1 and tension=1.96. -->
<Case dims="2" spacing="0.0125" gravity="0, -0.98">
  <Variables>
    <Variable name="gas_density" value="100"/>
    <Variable name="gas_viscosity" value="1"/>
    <Variable name="tension" value="24.5"/>
    <Variable name="mass"/>
    <Variable name="height"/>
    <Variable name="rise"/>
  </Variables>
  <Fluid name="gas" density="gas_density" viscosity="gas_viscosity / gas_density">
    <Sphere center="0.5, 0.5" radius="0.25"/>
  </Fluid>
  <Fluid name="liquid" density="1000" viscosity="0.01" surface_tension="tension">
    <Box min="0, 0" max="1, 2"/>
  </Fluid>
  <Wall name="ends">
    <Tank min="0, 0" max="1, 2" open="left, right"/>
  </Wall>
  <Wall name="sides" slip="free">
    <Tank min="0, 0" max="1, 2"/>
  </Wall>
  <Tools>
    <Tool name="bubble" type="each" on="gas" run="probes">
      mass += m;
      height += m * r.y;
      rise += m * u.y;
    </Tool>
  </Tools>
  <Column name="centroid" value="height / mass"/>
  <Column name="rise" value="rise / mass"/>
  <Probes every="0.01"/>
  <Time end="3"/>
  <Output every="0.1"/>
</Case>
