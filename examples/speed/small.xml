<!-- A dam break of 7,200 particles, whose step on a GPU is mostly the time of its launches. -->
<Case dims="2" spacing="0.005">
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="0.3, 0.6"/></Fluid>
  <Wall name="tank"><Tank min="0, 0" max="1.6, 0.8" open="top"/></Wall>
  <Time end="1"/>
</Case>
