<!-- A beam swings under its own weight: the test CSM3 of Turek and Hron (2006). -->
<Case dims="2" spacing="0.0025" gravity="0, -2">
  <Elastic name="beam" density="1000" young="1.4e6" poisson="0.4" law="st_venant">
    <Box min="0.24, 0.19" max="0.6, 0.21"/>
    <Clamp><Sphere center="0.2, 0.2" radius="0.05"/></Clamp>
  </Elastic>
  <Probes every="0.005"><Displacement name="tip" on="beam" at="0.6, 0.2"/></Probes>
  <Time end="10"/>
</Case>
