<!-- A column twice as high as it is wide runs along a dry floor (Koshizuka and Oka 1996). -->
<Case dims="2" spacing="0.146 / 50">
  <Variables>
    <Variable name="L" value="0.146"/>
  </Variables>
  <Fluid name="water" density="1000" viscosity="1e-6">
    <Box min="0, 0" max="L, 2 * L"/>
  </Fluid>
  <Wall name="tank">
    <Tank min="0, 0" max="4 * L, 3 * L" open="top"/>
  </Wall>
  <Probes every="0.002"/>
  <Time end="3.2 / sqrt(2 * 9.81 / L)"/>
</Case>
