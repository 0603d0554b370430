<!-- A dam break runs through a box of finer particles, and its splash falls back into that. Half the water is dyed. -->
<Case dims="2" spacing="0.01">
  <Variables>
    <Field name="dye" value="r.y > 0.2 ? 1 : 0"/>
  </Variables>
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="0.6, 0.4"/></Fluid>
  <Wall name="tank"><Tank min="0, 0" max="1.6, 1.5" open="top"/></Wall>
  <Refine spacing="0.0025"><Box min="0.8, 0" max="1.2, 0.3"/></Refine>
  <Probes every="0.005"/>
  <Time end="2"/>
  <Output every="0.1"/>
</Case>
