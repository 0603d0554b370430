<!-- A thousand drops, spread over a thousand times the water's volume. -->
<Case>
  <Include file="tank.xml"/>
  <Fluid name="spray" density="1000" viscosity="1e-6" pressure="0">
    <Box min="0, 0, 0" max="vec(10 * spacing)"/>
  </Fluid>
  <Tools>
    <Tool name="spread" type="each" on="spray" run="setup">r = vec(-3, -5, 2) + r / spacing;</Tool>
  </Tools>
  <Domain min="-3.5, -5.5, -0.1" max="7.5, 5.5, 12"/>
</Case>
