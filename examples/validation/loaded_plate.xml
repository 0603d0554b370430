<!-- Two metres of water stand on an aluminium plate that is clamped at both ends. -->
<Case dims="2" spacing="0.0125">
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="1, 2"/></Fluid>
  <Wall name="sides" slip="free">
    <Box min="-0.1, -0.05" max="0, 2.2"/>
    <Box min="1, -0.05" max="1.1, 2.2"/>
  </Wall>
  <Elastic name="plate" density="2700" young="67.5e9" poisson="0.34">
    <Box min="0, -0.05" max="1, 0"/>
    <Clamp><Box min="-0.1, -0.1" max="0, 0.1"/><Box min="1, -0.1" max="1.1, 0.1"/></Clamp>
  </Elastic>
  <Probes every="0.001">
    <Displacement name="middle" on="plate" at="0.5, -0.025"/>
    <Force name="load" on="plate"/>
  </Probes>
  <Time end="0.6"/>
</Case>
