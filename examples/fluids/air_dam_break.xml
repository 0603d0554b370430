<!-- A dam break in a closed tank. The wave that plunges back traps a pocket of air. -->
<Case dims="2" spacing="0.015">
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="1.2, 0.6"/></Fluid>
  <Fluid name="air" density="1.2" viscosity="1.5e-5"><Box min="0, 0" max="3.225, 1.8"/></Fluid>
  <Wall name="tank"><Tank min="0, 0" max="3.225, 1.8"/></Wall>
  <Probes every="0.002"><Pressure name="wall" at="3.225, 0.16"/></Probes>
  <Time end="2"/>
  <Output every="0.1"/>
</Case>
