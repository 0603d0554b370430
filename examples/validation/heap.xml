<!-- A heap of sand with slopes of 22 degrees, which is under its angle of repose. -->
<Case dims="2" spacing="0.01">
  <Granular name="sand" density="1600" friction="30 * deg">
    <Polygon points="-0.2 / tan(22 * deg), 0; 0.2 / tan(22 * deg), 0; 0, 0.2"/>
  </Granular>
  <Wall name="floor"><Box min="-1, -0.05" max="1, 0"/></Wall>
  <Probes every="0.05"><Force name="load" on="floor"/></Probes>
  <Time end="10"/>
</Case>
