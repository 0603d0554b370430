<!-- The radial distribution function g(r) of particles that a vortex has stirred. It is the column `sum` of rdf.csv. -->
<Case dims="2" spacing="0.02" gravity="0, 0">
  <Variables>
    <Variable name="reach" value="8 * spacing"/>
    <Variable name="bins" value="64"/>
  </Variables>
  <Periodic axis="x" min="0" max="1"/>
  <Periodic axis="y" min="0" max="1"/>
  <Fluid name="water" density="1" viscosity="0.01"
         velocity="-cos(2 * pi * r.x) * sin(2 * pi * r.y), sin(2 * pi * r.x) * cos(2 * pi * r.y)">
    <Box min="0, 0" max="1, 1"/>
  </Fluid>
  <Tools>
    <!-- Each pair is weighed against the pairs that an ideal gas in the unit square has in its ring. -->
    <Tool name="rdf" type="pair-histogram" every="50" max="reach" bins="bins" file="rdf.csv"
          weight="1 / (N * (N - 1) / 2 * 2 * pi * length(r_ij) * reach / bins)"/>
  </Tools>
  <Time end="1"/>
</Case>
