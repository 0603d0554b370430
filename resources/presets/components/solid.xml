<!-- The surface of a wall or a body. -->
<Component element="Solid" abstract="true" whole="conductivity">
  <Attribute name="slip" choices="no, free">The [boundary condition](walls.md#friction) on the surface: no-slip or free-slip</Attribute>
  <Attribute name="roughness" unit="m">Nikuradse's equivalent sand roughness. Default: 0</Attribute>
  <Attribute name="contact_angle" unit="rad">The [contact angle](fluids.md#wetting), measured through the densest fluid. Default: π / 2 (90°)</Attribute>
  <Attribute name="temperature" unit="K">
    The [prescribed temperature](heat.md#solids), as a formula of `r` and `t`, or the initial temperature of a conducting solid. By default the
    surface is adiabatic
  </Attribute>
  <Attribute name="heat_flux" unit="W/m²">The prescribed heat flux into the fluid, as a formula of `r` and `t`</Attribute>
  <Attribute name="conductivity" unit="W/(m K)" check="positive">The thermal conductivity. Give it with `heat_capacity` to make the solid conduct heat</Attribute>
  <Attribute name="heat_capacity" unit="J/(kg K)" check="positive">
    The specific heat capacity. For a wall with no `density`, give it per m³ instead of per kg
  </Attribute>
  <Given that="not (heat_flux and (temperature or conductivity))">a solid with a 'heat_flux' has no 'temperature' and no 'conductivity'. Remove it, or those.</Given>
  <Given that="conductivity + heat_capacity != 1">a solid that conducts needs both a 'conductivity' and a 'heat_capacity'.</Given>
  <Needs fields="eddy, wall_eddy, friction_speed, rho0" anchors="forces, flow, limits, density" when="temperature or heat_flux or conductivity"/>
  <Provides fact="has_heat" field="temperature" when="temperature or heat_flux or conductivity"/>
  <Shows field="common.temperature" as="temperature" when="temperature or heat_flux or conductivity"/>
  <Shared file="heat/shared.xml" when="temperature or heat_flux or conductivity"/>
  <Provides fact="has_conducting_solids" when="conductivity"/>
  <Include file="heat/solid.xml" when="temperature or heat_flux or conductivity"/>
  <Initial on="these" when="conductivity">
    common.temperature = temperature();
    model.capacity = mean_density() * heat_capacity;
  </Initial>
  <Provides fact="has_friction" when="slip.no"/>

  <Variables>
    <Variable name="roughness"/>
  </Variables>
  <Needs fields="wall_cosine" when="contact_angle"/>
  <Variables when="contact_angle">
    <Variable name="contact_angle"/>
  </Variables>
  <Initial on="these" when="contact_angle">model.wall_cosine = cos(contact_angle);</Initial>
  <Require that="contact_angle >= 0 and pi * 1.0001 > contact_angle" when="contact_angle">'contact_angle' is in radians, from 0 to pi. For 60 degrees, write 60 * deg.</Require>
  <Require that="case.surface_tension > 0" warning="case" when="contact_angle">'contact_angle' has no effect, as no fluid has a 'surface_tension'.</Require>
  <Include file="refine/solid.xml" when="case.Refine"/>
  <Require that="roughness >= 0" when="roughness">'roughness' must not be negative.</Require>
  <Require that="roughness == 0" when="roughness and slip.free">
    fluid does not feel the 'roughness' of a surface with slip="free". Remove one of the two.
  </Require>
  <Require that="case.breadth == 0 or case.breadth > roughness" warning="case" when="roughness">
    'roughness' is {roughness} m, and the fluid is only {case.breadth} m across. Lengths are in metres.
  </Require>
</Component>
