<!-- A hydraulic jump between Bélanger's depths. The friction of the bed, which he leaves out, lets it creep upstream. -->
<Case dims="2" spacing="0.04 / 6">
  <Variables>
    <Variable name="froude" value="4"/>
    <Variable name="shallow" value="0.04"/>
    <Variable name="deep" value="shallow * (sqrt(1 + 8 * froude^2) - 1) / 2"/>
    <Variable name="q" value="froude * shallow * sqrt(9.81 * shallow)"/>
  </Variables>
  <Fluid name="water" density="1000" viscosity="1e-6" velocity="q / (r.x > 1.5 ? deep : shallow), 0">
    <Box min="0, 0" max="1.5, shallow"/>
    <Box min="1.5, 0" max="3.4, deep"/>
  </Fluid>
  <Wall name="flume">
    <Tank min="0, 0" max="3.4, 0.4" open="top"/>
  </Wall>
  <Inlet name="in" min="0, 0" max="0, 0.4" direction="x" level="shallow" discharge="q"/>
  <Outlet name="out" min="3.4, 0" max="3.4, 0.4" direction="x" level="deep"/>
  <Probes every="0.02">
    <Level name="up" at="0.1"/>
    <Level name="down" at="3.1"/>
  </Probes>
  <Time end="10"/>
</Case>
