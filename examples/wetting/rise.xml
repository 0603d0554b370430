<!-- Water climbs between two plates, until the mean level there is 2 σ cos θ / (ρ g w) over the pool's. -->
<Case dims="2" spacing="width / 18">
  <Variables>
    <Variable name="width" value="0.0015"/>
    <Variable name="angle" value="45 * deg"/>
  </Variables>
  <Fluid name="water" density="1000" viscosity="2e-5" surface_tension="0.072">
    <Box min="-0.005, 0" max="0.005, 0.005"/>
  </Fluid>
  <Wall name="dish"><Tank min="-0.005, 0" max="0.005, 0.008" open="top"/></Wall>
  <Wall name="plates" contact_angle="angle">
    <Box min="-width / 2 - 0.00075, 0.0015" max="-width / 2, 0.018"/>
    <Box min="width / 2, 0.0015" max="width / 2 + 0.00075, 0.018"/>
  </Wall>
  <Probes every="0.002">
    <Pressure name="floor" at="0.003, 0"/>
    <Volume name="column" min="-width / 2, 0.002" max="width / 2, 0.018"/>
    <Force name="pull" on="plates"/>
  </Probes>
  <Time end="0.8"/>
  <Output every="0.02"/>
</Case>
