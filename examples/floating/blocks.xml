<!-- A hopper pours 500 wooden blocks into a channel, whose current carries them off. The channel repeats every 12 m. -->
<Case dims="2" spacing="0.01">
  <Periodic axis="x" min="-3" max="9"/>
  <Fluid name="water" density="1000" viscosity="1e-6" velocity="1.5, 0">
    <Box min="-3, 0" max="9, 0.5"/>
  </Fluid>
  <Wall name="bed" slip="free">
    <Box min="-3, -0.05" max="9, 0"/>
  </Wall>
  <Wall name="hopper">
    <Polygon points="0.3, 1; 0.4, 1; 1.6, 2.2; 1.6, 3.2; 1.5, 3.2; 1.5, 2.2"/>
    <Polygon points="-0.3, 1; -0.4, 1; -1.6, 2.2; -1.6, 3.2; -1.5, 3.2; -1.5, 2.2"/>
  </Wall>
  <Body name="block" density="600">
    <Box min="-0.03, 1.12" max="0.03, 1.18"/>
    <Copies file="blocks.csv"/>
  </Body>
  <Probes every="0.05">
    <Force name="load" on="hopper"/>
  </Probes>
  <Time end="5"/>
  <Output every="0.1"/>
</Case>
