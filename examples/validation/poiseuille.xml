<!-- A force starts a flow between two plates, which ends at 1 m/s in the middle. -->
<Case dims="2" spacing="1 / 40" gravity="8 * nu, 0">
  <Variables>
    <Variable name="nu" value="0.1"/>
  </Variables>
  <Periodic axis="x" min="0" max="0.5"/>
  <Fluid name="oil" density="1000" viscosity="nu">
    <Box min="0, 0" max="0.5, 1"/>
  </Fluid>
  <Wall name="plates">
    <Tank min="0, 0" max="0.5, 1" open="left, right"/>
  </Wall>
  <Time end="6"/>
  <Output every="0.25"/>
</Case>
