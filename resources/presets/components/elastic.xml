<!--
  The fluid meets an elastic solid's particles as it does a body's. They hand their loads to its nodes, and go where those take them.
-->
<Component element="Elastic" in="Case" extends="Solid" fill="rigid" nodes="true" scope="elastic.{name}">
  <Help>A deformable [elastic solid](elastic.md), which moves freely unless a `Clamp` holds it.</Help>
  <Attribute name="density" unit="kg/m³" required="true" check="positive">The density of the material</Attribute>
  <Attribute name="young" unit="Pa" required="true" check="positive">Young's modulus</Attribute>
  <Attribute name="poisson" required="true">Poisson's ratio, under 0.5</Attribute>
  <Attribute name="spacing" unit="m" check="positive">The spacing of the solid's nodes. Default: the fluid's particle spacing at the solid's centroid</Attribute>
  <Attribute name="law" choices="neo_hookean, st_venant">The [constitutive law](elastic.md#laws)</Attribute>
  <Attribute name="stress" unit="Pa" functions="true" when="not law.st_venant">
    A constitutive law of your own: the first Piola-Kirchhoff stress, as a formula of the deformation gradient `F`
  </Attribute>
  <Attribute name="damping" unit="1/s">The mass-proportional damping coefficient. Vibration amplitudes decay at half this rate. Default: 0</Attribute>
  <Attribute name="velocity" unit="m/s">The initial velocity. Default: 0</Attribute>
  <Attribute name="angular_velocity" unit="rad/s">The initial angular velocity about the centroid. Default: 0</Attribute>
  <Attribute name="friction">The Coulomb friction coefficient in contacts. Default: 0.3</Attribute>
  <Needs fields="arm, normal, first_normal, inset, area, slide, seepage_p, viscous_mass, ceded, wall_acceleration, rho0, load" variables="c0, courant, dt_before, liquid_density"
         functions="sound_speed, wall_load, has_contact, is_pinched, contact_load, reaction_weight, entrained_density, wall_gradW, liquid_p"
         anchors="pressure, time_step, integrate, move, advance, moved, walls"/>
  <Provides fact="has_bodies"/>
  <Shared file="bodies/shared.xml"/>
  <Shared file="refine/bodies.xml" when="case.Refine"/>
  <Shared file="parts/materials.xml"/>
  <Shared file="elastic/shared.xml"/>
  <Shows field="model.stress" as="stress" nodes="true"/>
  <Shows field="model.von_mises" as="von_mises" nodes="true"/>
  <Shows field="model.displacement" as="displacement" nodes="true"/>

  <Variables>
    <Variable name="is_elastic" kind="constant" value="1"/>
    <Variable name="centroid" type="vec" kind="fact"/>
    <Variable name="size" kind="fact"/>
    <Variable name="density"/>
    <Function name="mean_density">density</Function>
    <Variable name="young"/>
    <Variable name="poisson"/>
    <Variable name="spacing" value="case.spacing_at(centroid)"/>
    <Variable name="law" kind="constant"/>
    <Variable name="has_stress" kind="constant"/>
    <Function name="stress" of="F" type="mat">0</Function>
    <Variable name="damping"/>
    <Variable name="velocity" type="vec"/>
    <Variable name="angular_velocity" type="axial"/>
    <Variable name="friction" value="0.3"/>
    <Variable name="first_speed" value="length(velocity) + length(angular_velocity) * size / 2"/>

    <!-- For the moment of a force, and a region that is refined round it. -->
    <Variable name="about" type="vec" value="centroid"/>
    <Variable name="volume" kind="fact"/>
    <Variable name="mean_of_nodes" type="vec"/>
    <Variable name="mean_displacement" type="vec" nodes="mean_of_nodes"/>
    <Function name="carried" of="point">mean_displacement</Function>
  </Variables>
  <Include file="elastic/laws.xml"/>
  <Include file="elastic/bonds.xml"/>
  <Include file="elastic/nodes.xml"/>
  <Require that="poisson > -1 and 0.5 > poisson">'poisson' must be between -1 and 0.5. For rubber, 0.47 is near enough.</Require>
  <Require that="1e-6 * young > magnitude(piola(mat(0)))">'stress' must be 0 where F is the identity, as the solid starts at rest.</Require>
  <Require that="damping >= 0">'damping' cannot be negative.</Require>
  <Require that="friction >= 0">'friction' cannot be negative.</Require>

  <Initial on="these">
    u = velocity + cross(angular_velocity, r - centroid);
    model.arm = r - centroid;
    model.first_normal = model.normal;
    model.friction_coefficient = friction;
    model.inverse_mass = 1 / max(m, 0.01 * density * model.particle_spacing()^case.dims);
    model.solid_sound = sqrt(young / density);
    model.body_size = size;
    model.first_overlap = 2 * model.particle_spacing();
  </Initial>

  <Tools nodes="these">
    <Tool name="mean" type="each" on="these" after="strained">mean_of_nodes += m / (density * volume) * model.displacement;</Tool>
  </Tools>
  <Tools>
    <Tool name="start" type="nodes" on="these" run="setup" before="end"/>
    <!-- Where it is clamped to a wall, no water gets between the two, and they do not rub. -->
    <Tool name="root" type="each" on="these" where="model.held > 0.02 and model.nearness > 0" run="setup" before="end">
      model.inset = 0;
      model.gap_force = 0;
    </Tool>
    <Tool name="load" type="each" on="these" before="model.pressure">
      let is_finest = case.level == case.finest_level;
      model.surface_load = (1 - model.ceded) * (model.body_load + model.gap_force) + model.body_seam_load + (is_finest ? model.contact : 0);
      // A thick fluid resists the moves of single nodes far more than those of a whole body.
      model.surface_impedance = (1 - model.ceded) * (model.impedance_share(density) * model.acoustic_impedance + mat(6 * model.viscous_mass * model.sound_speed() / h));
      dt_limit min= model.courant * h / (10 * length(u));
    </Tool>
    <Tool name="step" type="nodes" on="these" before="model.reacted"/>
    <Anchor name="stepped" before="model.reacted"/>
    <Tool name="velocity" type="each" on="these" before="model.integrate">u = model.node_velocity;</Tool>
    <Tool name="catch_up" type="nodes" on="these" follows="true" after="model.move" enabled="case.finest_level > case.level"/>
    <Tool name="move" type="each" on="these" after="model.move">
      r += image(model.arm + model.surface_displacement - (r - centroid));
      u = model.node_velocity;
      model.normal = normalize(transpose(inverse(mat(1) + model.surface_gradient)) * model.first_normal);
    </Tool>
  </Tools>
</Component>
