<!-- A floating sphere is dropped (Kramer et al. 2021). The water within 4 cm of it has a quarter of the spacing, wherever it goes. -->
<Case dims="3" spacing="0.02" gravity="0, 0, -9.82">
  <Fluid name="water" density="998.2" viscosity="1e-6">
    <Box min="-1.15, -1.15, -0.9" max="1.15, 1.15, 0"/>
  </Fluid>
  <Wall name="basin">
    <Tank min="-1.15, -1.15, -0.9" max="1.15, 1.15, 0.1" open="top"/>
  </Wall>
  <Absorber from="0.7, 0, 0" to="1.15, 0, 0" strength="8"/>
  <Absorber from="-0.7, 0, 0" to="-1.15, 0, 0" strength="8"/>
  <Absorber from="0, 0.7, 0" to="0, 1.15, 0" strength="8"/>
  <Absorber from="0, -0.7, 0" to="0, -1.15, 0" strength="8"/>
  <Body name="sphere" mass="7.056" center="0, 0, 0.15 - 0.0348">
    <Sphere center="0, 0, 0.15" radius="0.15"/>
  </Body>
  <Refine spacing="0.005" around="sphere" distance="0.04"/>
  <Probes every="0.005"/>
  <Time end="1.75"/>
  <Output every="0.25"/>
</Case>
