<!-- With no weight, a drop of oil becomes a cap that meets the plate at its contact angle. It has the volume of a ball of 1 mm. -->
<Case dims="3" spacing="1e-3 / 15" gravity="0, 0, 0">
  <Variables><Variable name="angle" value="60 * deg"/></Variables>
  <Fluid name="oil" density="1000" viscosity="5e-5" surface_tension="0.04">
    <Sphere center="0, 0, 0" radius="cbrt(2) * 1e-3"/>
  </Fluid>
  <Wall name="plate" contact_angle="angle">
    <Box min="-3e-3, -3e-3, -1.5e-3" max="3e-3, 3e-3, 0"/>
  </Wall>
  <Time end="0.15"/>
  <Output every="0.01"/>
</Case>
