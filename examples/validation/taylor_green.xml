<!-- Taylor and Green's vortices at Re = 100. Their speed falls as exp(-8 pi^2 t / Re). -->
<Case dims="2" spacing="1 / 100" gravity="0, 0">
  <Periodic axis="x" min="0" max="1"/>
  <Periodic axis="y" min="0" max="1"/>
  <Fluid name="water" density="1" viscosity="0.01" pressure="-(cos(4 * pi * r.x) + cos(4 * pi * r.y)) / 4"
         velocity="-cos(2 * pi * r.x) * sin(2 * pi * r.y), sin(2 * pi * r.x) * cos(2 * pi * r.y)">
    <Box min="0, 0" max="1, 1"/>
  </Fluid>
  <Probes every="0.02"/>
  <Time end="2"/>
  <Output every="0.25"/>
</Case>
