<!-- A flag flaps behind a cylinder in a channel: the test FSI2 of Turek and Hron (2006). -->
<Case dims="2" spacing="0.0025" gravity="0, 0">
  <Fluid name="water" density="1000" viscosity="1e-3"><Box min="0, 0" max="2.5, 0.41"/></Fluid>
  <Wall name="channel"><Tank min="0, 0" max="2.5, 0.41"/></Wall>
  <Wall name="cylinder"><Sphere center="0.2, 0.2" radius="0.05"/></Wall>
  <Elastic name="flag" density="10000" young="1.4e6" poisson="0.4" law="st_venant">
    <Box min="0.24, 0.19" max="0.6, 0.21"/>
    <Subtract><Sphere center="0.2, 0.2" radius="0.05"/></Subtract>
    <Clamp><Sphere center="0.2, 0.2" radius="0.05"/></Clamp>
  </Elastic>
  <Inlet name="in" min="0, 0" max="0, 0.41" direction="x"
         velocity="6 * r.y * (0.41 - r.y) / 0.41^2 * (1 - cos(pi * min(t, 2) / 2)) / 2, 0"/>
  <Outlet name="out" min="2.5, 0" max="2.5, 0.41" direction="x"/>
  <Probes every="0.005">
    <Displacement name="tip" on="flag" at="0.6, 0.2"/>
    <Force name="load" on="cylinder, flag"/>
  </Probes>
  <Time end="15"/>
  <Output every="0.25"/>
</Case>
