<Case dims="2" spacing="0.025">
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="0.6, 0.2"/></Fluid>
  <Wall name="tank"><Tank min="0, 0" max="0.6, 0.5"/></Wall>
  <Wall name="vane"><Box min="0.05, 0.35" max="0.15, 0.4"/><Motion rotate="2 * t" about="0.1, 0.375"/></Wall>
  <Body name="box" density="500" velocity="0.2, 0">
    <Box min="0.2, 0.15" max="0.4, 0.3"/>
    <Spring name="tie" to="0.3, 1" stiffness="200"/>
  </Body>
  <Probes every="0.05"/>
  <Time end="0.4"/>
</Case>
