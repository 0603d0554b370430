<!-- Air between a hot and a cold wall (de Vahl Davis 1983). The Nusselt number is 1.118 at a Rayleigh number of 1e3, and 4.519 at 1e5. -->
<Case dims="2" spacing="0.002">
  <Variables>
    <Variable name="Ra" value="1e5"/>
    <Variable name="diffusivity" value="sqrt(9.81 / 300 * 30 * 0.1^3 / (0.71 * Ra))"/>
    <Variable name="k" value="1.2 * 1005 * diffusivity"/>
  </Variables>
  <Fluid name="air" density="1.2" viscosity="0.71 * diffusivity" conductivity="k" heat_capacity="1005" expansion="1 / 300" temperature="300">
    <Box min="0, 0" max="0.1, 0.1"/>
  </Fluid>
  <Wall name="hot" temperature="315"><Box min="-0.01, -0.01" max="0, 0.11"/></Wall>
  <Wall name="cold" temperature="285"><Box min="0.1, -0.01" max="0.11, 0.11"/></Wall>
  <Wall name="lids">
    <Box min="0, -0.01" max="0.1, 0"/>
    <Box min="0, 0.1" max="0.1, 0.11"/>
  </Wall>
  <Probes every="0.05">
    <Heat name="into_hot" on="hot"/>
    <Heat name="into_cold" on="cold"/>
  </Probes>
  <Time end="2 * Ra^0.2"/>
  <Output every="1"/>
</Case>
