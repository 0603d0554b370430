<!-- A frame every 500 steps, and ten probes every 10. -->
<Case>
  <Include file="tank.xml"/>
  <Variables>
    <Variable name="mean_step" value="0.00025"/>
  </Variables>
  <Probes every="10 * mean_step">
    <Pressure name="P1" at="2.1, 0, 0"/>
    <Pressure name="P2" at="2.3, 0, 0"/>
    <Pressure name="P3" at="2.5, 0, 0"/>
    <Pressure name="P4" at="2.7, 0, 0"/>
    <Pressure name="P5" at="2.9, 0, 0"/>
    <Pressure name="P6" at="3.1, 0, 0"/>
    <Level name="H1" at="1.5, 0"/>
    <Level name="H2" at="2.6, 0"/>
    <Velocity name="U" at="2.1, 0, 0.1"/>
    <Force name="load" on="tank"/>
  </Probes>
  <Output every="500 * mean_step"/>
</Case>
