<Case>
  <Include file="tank.xml"/>
  <Body name="raft" density="500">
    <Box min="2.4, -0.2, 0.45" max="2.8, 0.2, 0.65"/>
  </Body>
</Case>
