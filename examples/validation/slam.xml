<!-- A wedge enters water at 1 m/s. The exact answer is for no gravity and no friction. -->
<Case dims="2" spacing="0.004" gravity="0, 0">
  <Variables>
    <Variable name="deadrise" value="20"/>
    <Variable name="slope" value="tan(deadrise * deg)"/>
  </Variables>
  <Fluid name="water" density="1000" viscosity="1e-6">
    <Box min="-1.2, -0.9" max="1.2, 0"/>
  </Fluid>
  <Wall name="tank">
    <Tank min="-1.2, -0.9" max="1.2, 0.3" open="top"/>
  </Wall>
  <Wall name="wedge" slip="free">
    <Polygon points="0, 0; 0.6, 0.6 * slope; -0.6, 0.6 * slope"/>
    <Motion translate="0, -t"/>
  </Wall>
  <Probes every="0.0002">
    <Force name="load" on="wedge"/>
    <Pressure name="p" at="0.2, 0.2 * slope" with="wedge"/>
  </Probes>
  <Time end="0.2 * slope"/>
</Case>
