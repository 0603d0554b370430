<Component element="Porous" in="Case" fill="zone">
  <Help>A stationary [porous medium](porous.md), such as a rubble mound. Give its resistance by `d50`, or by `linear` and `quadratic`.</Help>
  <Attribute name="porosity" required="true">The porosity n: the pores' fraction of the volume</Attribute>
  <Attribute name="d50" unit="m" check="positive">The median stone diameter, which sets [the flow resistance](porous.md#resistance)</Attribute>
  <Attribute name="linear" unit="1/s">
    The linear (Darcy) coefficient A in −∇p/ρ = A U + B |U| U, where U is the Darcy velocity. Default: from `d50`, or else 0
  </Attribute>
  <Attribute name="quadratic" unit="1/m">The quadratic (Forchheimer) coefficient B. Default: from `d50`, or else 0</Attribute>
  <Attribute name="added_mass">The added mass coefficient: the relative increase in the pore fluid's inertia. Default: 0.34 (1 − n) / n</Attribute>
  <Given that="d50 or linear or quadratic">give this &lt;{element}> the size of its stones as 'd50', or its resistance as 'linear' and 'quadratic'.</Given>
  <Needs fields="solid_fraction, rho0, nu" anchors="moved, limits"/>
  <Shows field="m"/>
  <Shows field="model.solid_fraction"/>
  <Shared file="porous/shared.xml"/>

  <Variables>
    <Variable name="porosity"/>
    <Variable name="d50" value="inf"/>
    <Variable name="linear"/>
    <Variable name="has_linear"/>
    <Variable name="quadratic" value="1.75 * (1 - porosity) / (porosity^3 * d50)"/>
    <Variable name="added_mass" value="0.34 * (1 - porosity) / porosity"/>
  </Variables>
  <Require that="porosity > 0 and 1 >= porosity">'porosity' is a part of the volume, from 0 to 1: 0.4 is 40 %.</Require>
  <Require that="porosity >= (case.dims == 2 ? 0.25 : 0.35)" warning="resolution">
    in a porosity of {porosity}, the particles that flow in will have few neighbours, and their flow will be rough. If how much it stores matters
    little, give its resistance as 'linear' and 'quadratic', and a higher porosity.
  </Require>
  <Require that="linear >= 0 and quadratic >= 0 and added_mass >= 0 or porosity > 1">'linear', 'quadratic' and 'added_mass' cannot be negative.</Require>
  <Require that="case.breadth == 0 or case.breadth > d50" warning="case" when="d50">
    'd50' is {d50} m, and the fluid is only {case.breadth} m across. Lengths are in metres.
  </Require>
  <Initial on="these">
    model.zone_solid = 1 - porosity;
    model.zone_linear = linear;
    model.zone_viscous = has_linear > 0 ? 0 : 150 * (1 - porosity)^2 / (porosity^3 * d50^2);
    model.zone_quadratic = quadratic;
    model.zone_added_mass = added_mass;
  </Initial>
</Component>
