<!-- The tank and sensors of SPHERIC test 5 (Lobovsky et al. 2014), with 50,000 particles. -->
<Case dims="2" spacing="0.0019">
  <Fluid name="water" density="997" viscosity="8.9e-7">
    <Box min="0, 0" max="0.6, 0.3"/>
  </Fluid>
  <Wall name="tank" slip="free">
    <Tank min="0, 0" max="1.61, 0.6" open="top"/>
  </Wall>
  <Probes every="0.001">
    <Pressure name="P1" at="1.61, 0.003"/>
    <Pressure name="P2" at="1.61, 0.015"/>
    <Pressure name="P3" at="1.61, 0.03"/>
    <Pressure name="P4" at="1.61, 0.08"/>
  </Probes>
  <Time end="1.5"/>
</Case>
