<!-- Half a standing wave of small amplitude, for ten periods. It starts as the surface passes through the level. -->
<Case dims="2" spacing="0.01">
  <Variables>
    <Variable name="depth" value="0.5"/>
    <Variable name="amplitude" value="0.02"/>
    <Variable name="omega" value="sqrt(9.81 * pi * tanh(pi * depth))"/>
  </Variables>
  <Fluid name="water" density="1000" viscosity="1e-6"
         velocity="amplitude * omega / sinh(pi * depth) * vec(-sin(pi * r.x) * cosh(pi * r.y), cos(pi * r.x) * sinh(pi * r.y))">
    <Box min="0, 0" max="1, depth"/>
  </Fluid>
  <Wall name="tank" slip="free">
    <Tank min="0, 0" max="1, 0.7" open="top"/>
  </Wall>
  <Probes every="0.005"/>
  <Time end="10.5 * 2 * pi / omega"/>
</Case>
