<Component element="Fluid" in="Case" fill="volume">
  <Help>A liquid or a gas, which initially fills its shapes. A fluid that only enters later has no shapes.</Help>
  <Attribute name="density" unit="kg/m³" required="true" check="positive">The reference density, at rest</Attribute>
  <Attribute name="viscosity" unit="m²/s" functions="true">
    The kinematic viscosity, which may be [a formula](viscosity.md) for a non-Newtonian fluid. Default: 0
  </Attribute>
  <Attribute name="velocity" unit="m/s">The initial velocity, as a formula of `r`. Default: 0</Attribute>
  <Attribute name="pressure" unit="Pa">The initial pressure, as a formula of `r`. Default: hydrostatic</Attribute>
  <Attribute name="sound_speed" unit="m/s" check="positive">The numerical speed of sound. Default: [chosen by the model](checks.md)</Attribute>
  <Attribute name="surface_tension" unit="N/m">The [surface tension](fluids.md#surface-tension) of the fluid's free surface. Default: 0</Attribute>
  <Attribute name="conductivity" unit="W/(m K)" check="positive">
    The thermal conductivity. Give it with `heat_capacity` to turn on [heat transfer](heat.md)
  </Attribute>
  <Attribute name="heat_capacity" unit="J/(kg K)" check="positive">The specific heat capacity at constant pressure</Attribute>
  <Attribute name="expansion" unit="1/K" when="conductivity">The volumetric thermal expansion coefficient, which drives buoyancy. Default: 0</Attribute>
  <Attribute name="temperature" unit="K" when="conductivity">The initial temperature, as a formula of `r`. Default: 293.15</Attribute>
  <Given that="conductivity + heat_capacity != 1">heat needs both a 'conductivity' and a 'heat_capacity'. Water has 0.6 and 4180.</Given>
  <Needs fields="eddy, wall_eddy, friction_speed, rho0" anchors="forces, flow, limits, density" when="conductivity"/>
  <Provides fact="has_heat" field="temperature" when="conductivity"/>
  <Shows field="common.temperature" as="temperature" when="conductivity"/>
  <Shared file="heat/shared.xml" when="conductivity"/>
  <Include file="heat/fluid.xml" when="conductivity"/>
  <Require that="case.has_heat == 0" when="not conductivity">
    this case has heat, so give this fluid a 'conductivity' and a 'heat_capacity' too. Water has 0.6 and 4180, and air 0.026 and 1005.
  </Require>
  <Needs anchors="density" when="viscosity.is_formula"/>
  <Include file="viscosity/laws/formula.xml" when="viscosity.is_formula"/>
</Component>
