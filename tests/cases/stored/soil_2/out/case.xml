<Case dims="2" spacing="0.025">
  <Fluid density="1000" name="water" viscosity="1e-6">
    <Box max="0.6, 0.2" min="0, 0"/>
  </Fluid>
  <Fluid density="1.2" name="air" viscosity="1.5e-5">
    <Box max="0.6, 0.35" min="0, 0.2"/>
  </Fluid>
  <Granular density="1900" friction="30 * deg" name="sand">
    <Box max="0.6, 0.15" min="0.35, 0"/>
  </Granular>
  <Wall name="tank">
    <Tank max="0.6, 0.35" min="0, 0"/>
  </Wall>
  <Inlet direction="x" fluid="water" max="0, 0.1" min="0, 0" name="tap" velocity="0.3, 0"/>
  <Outlet direction="y" fluid="air" max="0.4, 0.35" min="0.2, 0.35" name="vent"/>
  <Probes every="0.02">
    <Displacement at="0.36, 0.14" name="crest" on="sand"/>
  </Probes>
  <Time end="0.2" horizon="0.3"/>
</Case>
