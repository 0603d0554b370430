<!-- Gravity drives a mud along a channel. Its yield stress is 0.4 of that at the walls, so its middle moves as a plug. -->
<Case dims="2" spacing="0.1 / 60" gravity="1, 0">
  <Fluid name="mud" density="1000" viscosity="bingham(20, 2)">
    <Box min="0, 0" max="12 * spacing, 0.1"/>
  </Fluid>
  <Wall name="channel">
    <Tank min="0, 0" max="12 * spacing, 0.1" open="left, right"/>
  </Wall>
  <Periodic axis="x" min="0" max="12 * spacing"/>
  <Probes every="0.05">
    <Velocity name="plug" at="0, 0.05"/>
  </Probes>
  <Time end="3"/>
</Case>
