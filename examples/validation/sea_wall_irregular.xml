<!-- An irregular sea against a wall one and a half peak wavelengths away, for 300 waves. -->
<Case dims="2" spacing="0.008">
  <Variables>
    <Variable name="length" value="1.5 * 2.571"/>
  </Variables>
  <Fluid name="water" density="1000" viscosity="1e-6">
    <Box min="0, 0" max="length, 0.5"/>
  </Fluid>
  <Wall name="flume">
    <Tank min="-0.4, 0" max="length, 0.9" open="top"/>
  </Wall>
  <Wall name="paddle">
    <Box min="-4 * spacing, 0" max="0, 0.9"/>
    <Waves kind="irregular" height="0.1" period="1.4" depth="0.5"/>
  </Wall>
  <Probes every="0.02">
    <Level name="a" at="1.6"/>
    <Level name="b" at="1.85"/>
    <Level name="c" at="2.3"/>
    <Level name="wall" at="length - spacing"/>
  </Probes>
  <Time end="400"/>
</Case>
