<!-- A steel bar, eight nodes thick, is let go under its own weight. -->
<Case dims="3" spacing="0.00125">
  <Elastic name="beam" density="7800" young="2e11" poisson="0.3">
    <Box min="0, 0, 0" max="0.2, 0.01, 0.01"/>
    <Clamp><Box min="-0.01, 0, 0" max="0, 0.01, 0.01"/></Clamp>
  </Elastic>
  <Probes><Displacement name="tip" on="beam" at="0.2, 0.005, 0.005"/></Probes>
  <Time end="0.012"/>
</Case>
