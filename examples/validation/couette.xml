<!-- The upper of two plates starts to slide at 1 m/s. -->
<Case dims="2" spacing="1 / 40" gravity="0, 0">
  <Periodic axis="x" min="0" max="0.5"/>
  <Fluid name="oil" density="1000" viscosity="0.1">
    <Box min="0, 0" max="0.5, 1"/>
  </Fluid>
  <Wall name="floor">
    <Tank min="0, 0" max="0.5, 1" open="left, right, top"/>
  </Wall>
  <Wall name="lid" velocity="1, 0">
    <Tank min="0, 0" max="0.5, 1" open="left, right, bottom"/>
  </Wall>
  <Time end="6"/>
  <Output every="0.25"/>
</Case>
