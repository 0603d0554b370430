<!-- A column of aluminium rods collapses on a rough floor (Bui et al. 2008). -->
<Case dims="2" spacing="0.0025">
  <Variables>
    <Variable name="width" value="0.2"/>
    <Variable name="height" value="0.1"/>
    <Variable name="friction" value="19.8 * deg"/>
  </Variables>
  <Granular name="rods" density="2650" friction="friction" young="0.84e6" poisson="0.3">
    <Box min="0, 0" max="width, height"/>
  </Granular>
  <Wall name="floor"><Box min="-0.02, -0.02" max="width + 10 * height, 0"/></Wall>
  <Wall name="back" slip="free"><Box min="-0.02, 0" max="0, 1.1 * height"/></Wall>
  <Probes every="0.01"/>
  <Time end="2"/>
  <Output every="0.05"/>
</Case>
