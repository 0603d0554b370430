<!-- A brick that spins about its middle axis, with no fluid and no gravity. It flips over again and again, for 100 turns. -->
<Case dims="3" spacing="0.05" gravity="0, 0, 0">
  <Body name="brick" density="500" velocity="0.003, 0.002, -0.001" angular_velocity="0.3, 2 * pi, 0.2">
    <Box min="-0.15, -0.1, -0.05" max="0.15, 0.1, 0.05"/>
  </Body>
  <Probes every="0.05"/>
  <Time end="100"/>
</Case>
