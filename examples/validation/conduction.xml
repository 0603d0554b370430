<!-- Heat goes from a wall through 10 mm of still water and 10 mm of rock. -->
<Case dims="2" spacing="2.5e-4" gravity="0, 0">
  <Fluid name="water" density="1000" viscosity="1e-6" sound_speed="0.005" conductivity="0.6" heat_capacity="4180" temperature="300">
    <Box min="0, 0" max="0.01, 0.0025"/>
  </Fluid>
  <Wall name="hot" temperature="350"><Box min="-0.002, 0" max="0, 0.0025"/></Wall>
  <Wall name="rock" density="2500" conductivity="2" heat_capacity="800" temperature="300"><Box min="0.01, 0" max="0.02, 0.0025"/></Wall>
  <Wall name="cold" temperature="300"><Box min="0.02, 0" max="0.022, 0.0025"/></Wall>
  <Periodic axis="y" min="0" max="0.0025"/>
  <Probes every="0.01">
    <Heat name="given" on="hot"/>
    <Heat name="passed" on="rock"/>
    <Heat name="taken" on="cold"/>
  </Probes>
  <Time end="800"/>
  <Output fields="m, temperature"/>
</Case>
