<!-- Still water on a slope. The surface and the slope cross the edges of both finer levels. -->
<Case dims="2" spacing="0.02">
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="2, 0.6"/></Fluid>
  <Wall name="tank"><Tank min="0, 0" max="2, 0.8" open="top"/></Wall>
  <Wall name="slope"><Polygon points="0.6, 0; 2, 0; 2, 0.47"/></Wall>
  <Refine spacing="0.005"><Box min="1.2, 0.1" max="1.45, 0.7"/></Refine>
  <Time end="10"/>
  <Output every="0.5"/>
</Case>
