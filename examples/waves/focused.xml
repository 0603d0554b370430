<!-- A group of waves whose crests meet 5 m from the paddle, after 12 s. -->
<Case dims="2" spacing="0.0125">
  <Fluid name="water" density="1000" viscosity="1e-6">
    <Box min="0, 0" max="12, 0.5"/>
  </Fluid>
  <Wall name="flume">
    <Tank min="-0.3, 0" max="12, 0.7" open="top"/>
  </Wall>
  <Wall name="paddle">
    <Box min="-4 * spacing, 0" max="0, 0.7"/>
    <Waves kind="focused" height="0.05" period="1.4" depth="0.5" at="5" time="12"/>
  </Wall>
  <Absorber from="7, 0" to="12, 0"/>
  <Probes every="0.01">
    <Level name="focus" at="5"/>
  </Probes>
  <Time end="16"/>
  <Output every="0.25"/>
</Case>
