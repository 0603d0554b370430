<Case dims="2" spacing="0.04">
  <Variables><Field name="dye" value="r.x"/></Variables>
  <Fluid name="water" density="1000" viscosity="1e-6" conductivity="0.6" heat_capacity="4180">
    <Box min="0, 0" max="1.2, 0.32"/>
  </Fluid>
  <Wall name="tank" temperature="330"><Tank min="-0.4, 0" max="1.2, 0.56" open="top"/></Wall>
  <Wall name="paddle">
    <Box min="-0.16, 0" max="0, 0.56"/>
    <Waves height="0.1" period="1" depth="0.32" ramp="0.2"/>
  </Wall>
  <Body name="buoy" density="500" velocity="0, -0.3">
    <Sphere center="0.4, 0.32" radius="0.1"/>
    <Mooring name="chain" to="0.1, 0" length="0.5" mass="1" diameter="0.01" stiffness="1e4" segments="4"/>
  </Body>
  <Elastic name="baffle" density="1100" young="3e5" poisson="0.4" spacing="0.02">
    <Box min="0.72, 0" max="0.8, 0.24"/><Clamp><Box min="0.7, -0.1" max="0.82, 0"/></Clamp>
  </Elastic>
  <Porous name="gravel" porosity="0.5" d50="0.03"><Box min="1, 0" max="1.2, 0.4"/></Porous>
  <Refine spacing="0.02"><Box min="0.3, 0.2" max="0.5, 0.4"/></Refine>
  <Probes every="0.02"><Displacement name="tip" on="baffle" at="0.76, 0.24"/><Heat name="q" on="tank"/></Probes>
  <Average fields="u, p" min="0, 0" max="1.2, 0.4"/>
  <Time end="0.3"/>
</Case>
