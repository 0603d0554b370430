<Component element="Fluid" in="Case" fill="volume">
  <Help>A liquid or a gas. One that only comes in later has no shape.</Help>
  <Attribute name="density" unit="kg/m³" required="true" check="positive">At rest</Attribute>
  <Attribute name="viscosity" unit="m²/s" functions="true">Kinematic. It may be [a formula](viscosity.md); 0</Attribute>
  <Attribute name="velocity" unit="m/s">At the start, as a formula of `r`; 0</Attribute>
  <Attribute name="pressure" unit="Pa">At the start, as a formula of `r`; hydrostatic</Attribute>
  <Attribute name="sound_speed" unit="m/s" check="positive">In place of [the model's own](checks.md)</Attribute>
  <Attribute name="surface_tension" unit="N/m">That of [its surface against the void](fluids.md#surface-tension); 0</Attribute>
  <Attribute name="conductivity" unit="W/(m K)" check="positive">With this and the next, it carries [heat](heat.md)</Attribute>
  <Attribute name="heat_capacity" unit="J/(kg K)" check="positive">At constant pressure</Attribute>
  <Attribute name="expansion" unit="1/K" when="conductivity">Of its volume, by which it is buoyant; 0</Attribute>
  <Attribute name="temperature" unit="K" when="conductivity">At the start, as a formula of `r`; 293.15</Attribute>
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
