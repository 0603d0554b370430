<!-- A piston of water between two pockets of air. Its period is 2 π sqrt(ρ L a / 2 γ P), for a piston as long as L and pockets as long as a. -->
<Case dims="2" spacing="0.01" gravity="0, 0">
  <Variables><Variable name="a" value="0.3"/></Variables>
  <Fluid name="water" density="1000" viscosity="1e-6" velocity="0.1, 0"><Box min="0, 0" max="0.2, 0.2"/></Fluid>
  <Fluid name="air" density="1.2" viscosity="1.5e-5"><Box min="-a, 0" max="0.2 + a, 0.2"/></Fluid>
  <Wall name="tube" slip="free"><Tank min="-a, 0" max="0.2 + a, 0.2"/></Wall>
  <Probes every="0.001"><Pressure name="pocket" at="0.2 + a / 2, 0.1"/></Probes>
  <Time end="0.5"/>
</Case>
