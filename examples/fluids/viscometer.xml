<!-- Syrup between a rotor and its cup, at a Reynolds number of 0.01. The torque is 4 π μ Ω / (1 / a² - 1 / b²), or 0.0670 N m for each metre. -->
<Case dims="2" spacing="0.0005" gravity="0, 0">
  <Fluid name="syrup" density="1000" viscosity="0.02">
    <Sphere center="0, 0" radius="0.02"/>
  </Fluid>
  <Wall name="rotor">
    <Sphere center="0, 0" radius="0.01"/>
    <Motion rotate="2 * t"/>
  </Wall>
  <Wall name="cup">
    <Box min="-0.023, -0.023" max="0.023, 0.023"/>
    <Subtract><Sphere center="0, 0" radius="0.02"/></Subtract>
  </Wall>
  <Probes every="0.01"><Force name="load" on="rotor"/></Probes>
  <Time end="3"/>
</Case>
