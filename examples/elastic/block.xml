<!-- A dam break bends a rubber block (Walhorn et al. 2005). -->
<Case dims="2" spacing="0.002">
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="0.146, 0.292"/></Fluid>
  <Wall name="tank"><Tank min="0, 0" max="0.584, 0.8" open="top"/></Wall>
  <Elastic name="block" density="2500" young="1e6" poisson="0">
    <Box min="0.292, 0" max="0.304, 0.08"/>
    <Clamp><Box min="0.28, -0.01" max="0.32, 0"/></Clamp>
  </Elastic>
  <Probes every="0.002">
    <Displacement name="tip" on="block" at="0.292, 0.08"/>
    <Force name="load" on="block"/>
  </Probes>
  <Time end="0.6"/>
  <Output every="0.02"/>
</Case>
