<!-- A stream carries a dye once round a periodic box, and through two finer levels. The dye should come back as it was. -->
<Case dims="2" spacing="0.02" gravity="0, 0">
  <Variables>
    <Field name="dye" value="1 + sin(2 * pi * r.x) * sin(2 * pi * r.y / 0.6)"/>
  </Variables>
  <Fluid name="water" density="1000" viscosity="1e-6" velocity="1, 0.6"><Box min="0, 0" max="1, 0.6"/></Fluid>
  <Periodic axis="x" min="0" max="1"/>
  <Periodic axis="y" min="0" max="0.6"/>
  <Refine spacing="0.005"><Sphere center="0.5, 0.3" radius="0.07"/></Refine>
  <Time end="1"/>
  <Output every="0.25"/>
</Case>
