<!-- A lid slides over a square cavity (Ghia, Ghia and Shin 1982). -->
<Case dims="2" spacing="1 / 100" gravity="0, 0">
  <Variables>
    <Variable name="Re" value="100"/>
  </Variables>
  <Fluid name="water" density="1" viscosity="1 / Re">
    <Box min="0, 0" max="1, 1"/>
  </Fluid>
  <Wall name="lid" velocity="1, 0">
    <Box min="-4 * spacing, 1" max="1 + 4 * spacing, 1 + 4 * spacing"/>
  </Wall>
  <Wall name="cavity">
    <Tank min="0, 0" max="1, 1" open="top"/>
  </Wall>
  <Time end="12 + Re / 30"/>
  <Output every="1"/>
</Case>
