<Component element="Granular" in="Case" fill="volume" solid="true">
  <Help>A [soil or other granular material](granular.md), which is elastic until it yields, and then flows.</Help>
  <Attribute name="density" unit="kg/m³" required="true" check="positive">The bulk density of the soil, including its pores</Attribute>
  <Attribute name="friction" unit="rad" required="true">The angle of internal friction</Attribute>
  <Attribute name="cohesion" unit="Pa">The cohesion, or shear strength at zero normal stress. Default: 0</Attribute>
  <Attribute name="dilatancy" unit="rad">The dilatancy angle, which sets how much the soil expands in shear. Default: 0</Attribute>
  <Attribute name="young" unit="Pa" check="positive">Young's modulus. The model's sound speed sets a minimum, which is also the default</Attribute>
  <Attribute name="poisson">Poisson's ratio. Default: 0.3</Attribute>
  <Needs fields="is_soil, deviator, fluidity, filter_ratio, sound" anchors="forces, flow, drift, surface_pressure"/>
  <Shared file="parts/materials.xml"/>
  <Shared file="granular/shared.xml"/>
  <Shared file="granular/pores.xml"/>
  <Provides fact="has_soils"/>
  <Shows field="model.displacement" as="displacement"/>
  <Shows field="model.stress" as="stress"/>
  <Shows field="model.pore_p" as="pore_pressure"/>
  <Shows field="model.plastic_strain" as="plastic_strain"/>

  <Variables>
    <Variable name="is_granular" kind="constant" value="1"/>
    <Variable name="density"/>
    <Variable name="friction"/>
    <Variable name="cohesion"/>
    <Variable name="dilatancy"/>
    <Variable name="young"/>
    <Variable name="poisson" value="0.3"/>
    <!-- The horizontal stress at rest over the vertical: an elastic layer's, or Jaky's if that would yield. -->
    <Variable name="rest_ratio" value="max(poisson / (1 - poisson), 1 - sin(friction))"/>
  </Variables>
  <Require that="friction >= 0 and 1.2 > friction">'friction' is an angle in radians, from 0 to 1.2. For 30 degrees, write 30 * deg.</Require>
  <Require that="dilatancy >= 0 and friction >= dilatancy">'dilatancy' is an angle in radians, from 0 to the 'friction'.</Require>
  <Require that="cohesion >= 0">'cohesion' cannot be negative.</Require>
  <Require that="poisson >= 0 and 0.5 > poisson">'poisson' must be from 0 to under 0.5.</Require>
  <Require that="case.has_heat == 0">a soil carries no heat. Leave out the soil, or the temperatures.</Require>
  <Require that="case.finest_level == 0">a soil cannot be refined. Give the case one spacing.</Require>
  <Require that="young >= 3 * (1 - 2 * poisson) * density * model.c0^2" warning="case" when="young">
    '{name}' is given a Young's modulus of {3 * (1 - 2 * poisson) * density * model.c0^2} Pa, the least that the model's sound speed allows. So it settles less than 'young' would let it.
  </Require>

  <Initial on="these">
    model.sound = max(sqrt(young / (3 * (1 - 2 * poisson) * density)), model.sound);
    model.shear_modulus = density * model.sound^2 * 1.5 * (1 - 2 * poisson) / (1 + poisson);
    model.friction_slope = sin(friction);
    model.shear_cohesion = cohesion * cos(friction);
    model.dry_apex = cohesion / max(tan(friction), 1e-6);
    model.dilatancy_slope = sin(dilatancy);
    model.is_soil = 1;
    model.filter_ratio = 0;
    model.fluidity = 0;
    model.at_rest = rest_ratio;
  </Initial>
</Component>
