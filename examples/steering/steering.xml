<!-- A hook drives a channel flow at the mean speed that is wanted, and ends the run once it has settled. -->
<Case dims="2" spacing="0.05" gravity="0, 0">
  <Variables>
    <Variable name="wanted" value="0.5"/>
    <Variable name="push"/>
    <Variable name="speed"/>
  </Variables>
  <Periodic axis="x" min="0" max="0.5"/>
  <Fluid name="oil" density="900" viscosity="0.1" sound_speed="15 * wanted">
    <Box min="0, 0" max="0.5, 1"/>
  </Fluid>
  <Wall name="channel">
    <Tank min="0, 0" max="0.5, 1" open="left, right"/>
  </Wall>
  <Tools>
    <Tool name="pump" type="each" after="rates">dudt.x += push;</Tool>
    <Tool name="meter" type="each" every="10">speed += u.x / step.fluid_particles;</Tool>
    <Tool name="steer" type="python" every="10" path="steer.py"/>
    <Tool name="log" type="report" every="10" file="steering.csv" values="speed, push"/>
  </Tools>
  <Time end="30"/>
</Case>
