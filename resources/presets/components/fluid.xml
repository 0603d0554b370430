<Component element="Fluid" in="Case" fill="volume">
  <Help>A liquid or a gas. One that only comes in later has no shape.</Help>
  <Attribute name="density" unit="kg/m³" required="true" check="positive">At rest</Attribute>
  <Attribute name="viscosity" unit="m²/s" functions="true">Kinematic. It may be [a formula](viscosity.md); 0</Attribute>
  <Attribute name="velocity" unit="m/s">At the start, as a formula of `r`; 0</Attribute>
  <Attribute name="pressure" unit="Pa">At the start, as a formula of `r`; hydrostatic</Attribute>
  <Attribute name="sound_speed" unit="m/s" check="positive">In place of [the model's own](checks.md)</Attribute>
  <Attribute name="surface_tension" unit="N/m">That of [its surface against the void](fluids.md#surface-tension); 0</Attribute>
  <Needs anchors="density" when="viscosity.is_formula"/>
  <Include file="viscosity/laws/formula.xml" when="viscosity.is_formula"/>
</Component>
