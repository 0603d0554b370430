<!-- A wedge of sand slides down a slope of 45 degrees into a lake, and makes a wave. -->
<Case dims="2" spacing="0.01">
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="4, 0.4"/></Fluid>
  <Granular name="sand" density="1700" friction="30 * deg"><Polygon points="0.1, 0.9; 0.55, 0.45; 0.55, 0.9"/></Granular>
  <Wall name="bed">
    <Tank min="0, 0" max="4, 1" open="top"/>
    <Polygon points="0, 0; 1, 0; 0, 1"/>
  </Wall>
  <Probes every="0.01">
    <Level name="near" at="1.8"/>
    <Level name="far" at="3"/>
  </Probes>
  <Time end="3"/>
  <Output every="0.05"/>
</Case>
