<!-- A million particles of water round a block of 100,000 nodes, which take ten steps in each of the water's. -->
<Case dims="3" spacing="0.01">
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0, 0" max="1.3, 1, 0.85"/></Fluid>
  <Wall name="tank"><Tank min="0, 0, 0" max="1.3, 1, 1" open="top"/></Wall>
  <Elastic name="block" density="2000" young="8e7" poisson="0.3">
    <Box min="0.45, 0.25, 0" max="0.85, 0.75, 0.5"/>
    <Clamp><Box min="0, 0, -0.1" max="1.3, 1, 0"/></Clamp>
  </Elastic>
  <Time steps="500"/>
</Case>
