<Case dims="2" spacing="0.04">
  <Variables>
    <Field name="dye" value="r.x"/>
  </Variables>
  <Fluid conductivity="0.6" density="1000" heat_capacity="4180" name="water" viscosity="1e-6">
    <Box max="1.2, 0.32" min="0, 0"/>
  </Fluid>
  <Wall name="tank" temperature="330">
    <Tank max="1.2, 0.56" min="-0.4, 0" open="top"/>
  </Wall>
  <Wall name="paddle">
    <Box max="0, 0.56" min="-0.16, 0"/>
    <Waves depth="0.32" height="0.1" period="1" ramp="0.2"/>
  </Wall>
  <Body density="500" name="buoy" velocity="0, -0.3">
    <Sphere center="0.4, 0.32" radius="0.1"/>
    <Mooring diameter="0.01" length="0.5" mass="1" name="chain" segments="4" stiffness="1e4" to="0.1, 0"/>
  </Body>
  <Elastic density="1100" name="baffle" poisson="0.4" spacing="0.02" young="3e5">
    <Box max="0.8, 0.24" min="0.72, 0"/>
    <Clamp>
      <Box max="0.82, 0" min="0.7, -0.1"/>
    </Clamp>
  </Elastic>
  <Porous d50="0.03" name="gravel" porosity="0.5">
    <Box max="1.2, 0.4" min="1, 0"/>
  </Porous>
  <Refine spacing="0.02">
    <Box max="0.5, 0.4" min="0.3, 0.2"/>
  </Refine>
  <Average fields="u, p" max="1.2, 0.4" min="0, 0"/>
  <Probes every="0.02">
    <Displacement at="0.76, 0.24" name="tip" on="baffle"/>
    <Heat name="q" on="tank"/>
  </Probes>
  <Time end="0.2" horizon="0.3"/>
</Case>
