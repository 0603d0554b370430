<!-- Water sloshes against a rubber baffle in a tank that is shaken. The water round the baffle is twice as fine. -->
<Case dims="3" spacing="0.02">
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0, 0" max="0.6, 0.2, 0.2"/></Fluid>
  <Wall name="tank">
    <Tank min="0, 0, 0" max="0.6, 0.2, 0.4" open="top"/>
    <Motion translate="0.02 * (1 - cos(6 * t)), 0, 0"/>
  </Wall>
  <Elastic name="baffle" density="1100" young="5e5" poisson="0.45" spacing="0.005">
    <Box min="0.29, 0.04, 0" max="0.31, 0.16, 0.14"/>
    <Clamp with="tank"><Box min="0.25, 0, -0.02" max="0.35, 0.2, 0"/></Clamp>
  </Elastic>
  <Refine spacing="spacing / 2" around="baffle"/>
  <Probes every="0.005">
    <Displacement name="tip" on="baffle" at="0.3, 0.1, 0.14"/>
    <Force name="load" on="baffle"/>
  </Probes>
  <Time end="3"/>
  <Output every="0.05"/>
</Case>
