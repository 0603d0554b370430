<!-- SPHERIC test 10 in its real tank, which is 62 mm thick. A ramped sine stands in for the measured roll. -->
<Case dims="3" spacing="0.0031">
  <Fluid name="water" density="998" viscosity="8.96e-7">
    <Box min="-0.45, -0.031, 0" max="0.45, 0.031, 0.093"/>
  </Fluid>
  <Wall name="tank">
    <Tank min="-0.45, -0.031, 0" max="0.45, 0.031, 0.508"/>
    <Motion rotate="4 * deg * tanh(2 * t) * sin(2 * pi * t / 1.6365)" axis="0, -1, 0"/>
  </Wall>
  <Probes every="0.001">
    <Pressure name="P" at="-0.45, 0, 0.093" with="tank"/>
  </Probes>
  <Time end="6.3"/>
</Case>
