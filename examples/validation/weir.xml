<!-- A sharp-crested weir, 0.3 m high. Its formula is for an even approach, so the flow comes in over the whole depth. -->
<Case dims="2" spacing="0.009">
  <Variables>
    <Variable name="q" value="0.16"/>
    <Variable name="first_depth" value="0.3 + (q / 1.9)^(2 / 3)"/>
  </Variables>
  <Fluid name="water" density="1000" viscosity="1e-6" velocity="q / first_depth, 0">
    <Box min="0, 0" max="1.5, first_depth"/>
  </Fluid>
  <Wall name="flume">
    <Tank min="0, 0" max="2.4, 0.7" open="top"/>
  </Wall>
  <Wall name="weir">
    <Box min="1.5, 0" max="1.505, 0.3"/>
  </Wall>
  <Inlet name="in" min="0, 0" max="0, 0.7" direction="x" discharge="q"/>
  <Outlet name="out" min="2.4, 0" max="2.4, 0.5" direction="x"/>
  <Probes every="0.02">
    <Level name="level" at="0.9"/>
  </Probes>
  <Time end="12"/>
</Case>
