<!-- A square is brought up to 1 m/s in a closed box, at Re = 100: SPHERIC test 6. Its acceleration is a Gaussian. -->
<Case dims="2" spacing="0.02" gravity="0, 0">
  <Variables>
    <Function name="ramp" of="s">(s * (1 + erf(s)) + exp(-s^2) / sqrt(pi)) / 2</Function>
  </Variables>
  <Fluid name="water" density="1" viscosity="0.01">
    <Box min="0, 0" max="10, 5"/>
  </Fluid>
  <Wall name="box">
    <Tank min="0, 0" max="10, 5"/>
  </Wall>
  <Wall name="square">
    <Box min="1, 2" max="2, 3"/>
    <Motion translate="0.2 * ramp((t - 0.5257) / 0.2), 0"/>
  </Wall>
  <Probes every="0.005">
    <Force name="load" on="square"/>
  </Probes>
  <Time end="6"/>
  <Output every="1"/>
</Case>
