<!-- A heap of mud slumps until its yield stress holds it. Its height is then sqrt(2 τ0 (L - x) / ρ g). -->
<Case dims="2" spacing="0.004">
  <Fluid name="mud" density="1500" viscosity="bingham(30, 3)">
    <Box min="0, 0" max="0.3, 0.08"/>
  </Fluid>
  <Wall name="floor"><Box min="-0.02, -0.02" max="1, 0"/></Wall>
  <Wall name="middle" slip="free"><Box min="-0.02, 0" max="0, 0.1"/></Wall>
  <Probes every="0.1"/>
  <Time end="40"/>
  <Output every="2"/>
</Case>
