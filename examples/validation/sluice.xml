<!-- A reservoir 0.5 m deep runs out under a gate that is 0.1 m open. -->
<Case dims="2" spacing="0.0125">
  <Fluid name="water" density="1000" viscosity="1e-6">
    <Box min="0, 0" max="1, 0.5"/>
  </Fluid>
  <Wall name="flume">
    <Tank min="0, 0" max="1.8, 0.7" open="top"/>
  </Wall>
  <Wall name="gate">
    <Box min="1, 0.1" max="1.005, 0.7"/>
  </Wall>
  <Inlet name="in" min="0, 0" max="0, 0.7" direction="x" level="0.5"/>
  <Outlet name="out" min="1.8, 0" max="1.8, 0.5" direction="x"/>
  <Probes every="0.02">
    <Level name="level" at="0.4"/>
  </Probes>
  <Time end="8"/>
</Case>
