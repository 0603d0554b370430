<!--
  A free rigid body, integrated by the velocity Verlet rule. It turns about its centre of mass, or about its hinge.

  The pressure on it holds a term in its own acceleration, as if a layer of fluid were stuck to it. That is known only
  from the step before, which would make a light body unstable. So that added mass is put on both sides of the
  equations of motion, with the new acceleration on one and the old on the other.
-->
<Component element="Body" in="Case" extends="Solid" fill="rigid" rows="true" scope="body.{name}" table="bodies">
  <Help>
    A [rigid body](bodies.md) that moves under fluid loads, gravity and contacts. Its points are given in the coordinates of its shapes, before any
    motion.
  </Help>
  <Attribute name="density" unit="kg/m³" check="positive">The body's mean density. Give either this or `mass`</Attribute>
  <Attribute name="mass" unit="kg" check="positive">The body's mass, per metre in 2D. Give either this or `density`</Attribute>
  <Attribute name="center" unit="m">The centre of mass. Default: the centroid of the shapes</Attribute>
  <Attribute name="inertia" unit="kg m²">
    The moments of inertia about the centre of mass: a number in 2D, and `Ixx, Iyy, Izz` in 3D. Default: those of the shapes at uniform density
  </Attribute>
  <Attribute name="products" unit="kg m²">
    The products of inertia in 3D: the integrals of xy, xz and yz over the mass. Default: 0 if `inertia` is given, and otherwise those of the shapes
  </Attribute>
  <Attribute name="velocity" unit="m/s">The initial velocity. Default: 0</Attribute>
  <Attribute name="angular_velocity" unit="rad/s">The initial angular velocity. Default: 0</Attribute>
  <Attribute name="lock">
    The degrees of freedom to lock, in the global axes: any of `x`, `y` and `angle` in 2D, and of `x`, `y`, `z`, `roll`, `pitch` and `yaw` in 3D
  </Attribute>
  <Attribute name="hinge" unit="m">A fixed pivot point, about which the body rotates</Attribute>
  <Attribute name="axis">The body's only axis of rotation, in 3D. Without it, a `hinge` is a ball joint</Attribute>
  <Attribute name="friction">The Coulomb friction coefficient in contacts. Between two bodies, the smaller applies. Default: 0.3</Attribute>
  <Attribute name="restitution">
    The coefficient of restitution in contacts, up to 1. Values under 0.14 act as 0.14. Between two bodies, the smaller applies. Default: 0.3
  </Attribute>
  <Given that="density + mass == 1">give this &lt;{element}> either 'density' or 'mass'.</Given>
  <Given that="dims == 3 or not products">in 2D 'inertia' is one number. Remove 'products'.</Given>
  <Needs fields="arm, normal, first_normal, inset, area, slide, seepage_p, viscous_mass, ceded, wall_acceleration, rho0, load" variables="c0, courant, liquid_density"
         functions="sound_speed, wall_load, has_contact, is_pinched, contact_load, reaction_weight, entrained_density, liquid_p"
         anchors="pressure, time_step, integrate, move, advance, moved, walls"/>
  <Provides fact="has_bodies"/>
  <Shared file="bodies/shared.xml"/>
  <Shared file="refine/bodies.xml" when="case.Refine"/>

  <Variables>
    <Variable name="volume" kind="fact"/>
    <Variable name="centroid" type="vec" kind="fact"/>
    <Variable name="second_moment" type="mat" kind="fact"/>
    <Variable name="size" kind="fact"/>
    <Variable name="longest_side" kind="fact"/>
    <Variable name="free_shifts" type="mat" kind="fact"/>

    <Variable name="density"/>
    <Variable name="mass" value="density * volume"/>
    <Function name="mean_density">mass / volume</Function>
    <Variable name="center" type="vec" value="centroid"/>
    <Variable name="hinge" type="vec" value="center"/>
    <Variable name="about" type="vec" value="center"/>
    <Variable name="friction" value="0.3"/>
    <Variable name="velocity" type="vec" finer="velocity"/>
    <Variable name="angular_velocity" type="axial" finer="angular_velocity"/>
    <!-- A copy starts so far from where the body is written, and so turned. -->
    <Variable name="first_shift" type="vec"/>
    <Variable name="first_angles" type="axial"/>
    <Variable name="first_speed" value="length(velocity) + length(angular_velocity) * (size / 2 + length(center - hinge))"/>

    <!-- For tools and hooks: a force at the centre of mass and a torque, which stay as they are set. -->
    <Variable name="force" type="vec" levels="coarsest"/>
    <Variable name="torque" type="axial" levels="coarsest"/>
    <Variable name="position" type="vec" value="center + carried(center)" finer="position"/>

    <!-- The move of the point that it turns about, and its angular momentum about that. -->
    <Variable name="shift" type="vec" value="first_shift" finer="shift"/>
    <Variable name="acceleration" type="vec" finer="acceleration"/>
    <Variable name="momentum" type="axial" value="moment() * (free_turns * angular_velocity)" finer="momentum"/>
    <Variable name="momentum_rate" type="axial" finer="momentum_rate"/>
    <Variable name="angular_acceleration" type="axial" finer="angular_acceleration"/>
    <!-- For how long the last accelerations have been applied ahead of the next ones. -->
    <Variable name="lead"/>

    <!-- Sums of forces and their torques: of the fluid, of contacts, and of lines and loads. -->
    <Variable name="fluid_force" type="vec"/>
    <Variable name="fluid_torque" type="axial"/>
    <Variable name="contact_force" type="vec"/>
    <Variable name="contact_torque" type="axial"/>
    <Variable name="applied_force" type="vec"/>
    <Variable name="applied_torque" type="axial"/>
    <Variable name="added_mass" type="mat"/>
    <Variable name="contact_mobility"/>
    <Variable name="touching_mobility"/>

    <!-- For a point of the body as it was written. -->
    <Function name="lever" of="point">turned(point - hinge)</Function>
    <Function name="carried" of="point">shift + lever(point) - (point - hinge)</Function>
    <Function name="velocity_of" of="point">arm_velocity(lever(point))</Function>
    <Function name="acceleration_of" of="point">arm_acceleration(lever(point))</Function>
    <Function name="arm_velocity" of="arm">free_shifts * velocity + cross(angular_velocity, arm)</Function>
    <Function name="arm_acceleration" of="arm">
      acceleration + cross(angular_acceleration - precession(), arm) + cross(angular_velocity, cross(angular_velocity, arm))
    </Function>
    <!-- The acceleration that a unit force along n gives the point at the end of this arm. -->
    <Function name="mobility" of="arm, n">1 / mass + turning_mobility(cross(arm, n))</Function>
    <!-- What a force and a torque do at once, before the fluid has answered. -->
    <Function name="acceleration_by" of="push">
      free_shifts * (inverse(free_shifts * (mat(mass) + added_mass + coarser_mass + finer_mass) * free_shifts + mat(1) - free_shifts) * push)
    </Function>
    <Function name="spin_up_by" of="twist">response(added_inertia + coarser_inertia + finer_inertia) * twist</Function>
    <Function name="offset">image(r - hinge - shift)</Function>
  </Variables>
  <Column value="center + carried(center)" unit="m"/>
  <Include file="bodies/turning_2d.xml" dims="2"/>
  <Include file="bodies/turning_3d.xml" dims="3"/>
  <Require that="friction >= 0">the friction of a body cannot be negative.</Require>
  <Require that="3 * size > length(center - centroid)" warning="case">
    the 'center' of '{name}' is {length(center - centroid)} m from the middle of its shapes. Give it in metres, where the shapes are after any 'translate'.
  </Require>
  <Require that="radius_of_gyration() > 0.05 * longest_side and 3 * size > radius_of_gyration()" warning="case" when="inertia">
    the 'inertia' of '{name}' means a radius of gyration of {radius_of_gyration()} m, in a body that is {longest_side} m long. It is the mass times the square of that radius.
  </Require>
  <!-- The fluid's kernel blurs what is only a few spacings across. A body that is long, as a plank, is not. -->
  <Require that="longest_side > 3.5 * case.spacing_at(position) or case.density == 0" warning="resolution">
    '{name}' is only {longest_side / case.spacing_at(position)} spacings across where it starts, so its loads will be rough. Use a spacing of at most {longest_side / 8} m.
  </Require>
  <Column name="velocity" value="velocity_of(center)" unit="m/s"/>
  <Column name="angular_velocity" value="angular_velocity" unit="rad/s"/>

  <Include file="bodies/levels.xml"/>
  <Include file="bodies/clamped.xml"/>
  <Include file="bodies/restitution.xml" when="restitution"/>
  <Initial on="these">
    model.arm = unturned(r - hinge - shift);
    model.first_normal = unturned(model.normal);
    model.friction_coefficient = friction;
    model.inverse_mass = 1 / mass;
    model.body_size = size;
    model.first_overlap = 2 * spacing;
  </Initial>

  <Tools>
    <Tool name="start" type="set" run="setup" before="model.move">
      angular_velocity = free_turns * angular_velocity;
      velocity = velocity_of(center);
    </Tool>

    <Tool name="load" type="each" on="these" before="model.pressure">
      // Half of the viscous mass stays on the left alone, or the body would ring.
      let own_load = (1 - model.ceded) * (model.body_load - model.viscous_mass / 2 * model.wall_acceleration) + model.body_seam_load;
      fluid_force += own_load;
      fluid_torque += cross(offset(), own_load) + (1 - model.ceded) * model.body_moment;
    </Tool>

    <Tool name="turn_limit" type="set" before="model.pressure">
      dt_limit min= min(0.02 / length(angular_velocity), sqrt(0.001 / length(angular_acceleration)));
      dt_limit min= model.courant * h / (10 * length(velocity));
    </Tool>
    <Tool name="accelerate" type="set" after="model.time_step">
      let at_center = mass * g + force;
      let other_force = coarser_force + finer_force;
      let other_torque = coarser_torque + finer_torque;
      let linear = acceleration_by(fluid_force + contact_force + applied_force + at_center + other_force + added_mass * acceleration);
      let all_torque = fluid_torque + contact_torque + applied_torque + torque + other_torque + cross(lever(center), at_center);
      angular_acceleration = spin_up_by(all_torque + added_inertia * angular_acceleration);
      let rate = moment() * angular_acceleration;
      velocity += lead * (linear - acceleration);
      momentum += lead * (rate - momentum_rate);
      angular_velocity = response(0 * added_inertia) * momentum;
      acceleration = linear;
      momentum_rate = rate;
      lead = 0;
      applied_force = 0;
      applied_torque = 0;
    </Tool>
    <Tool name="refresh" type="each" on="these" before="model.integrate">
      u = arm_velocity(turned(model.arm));
      model.wall_acceleration = arm_acceleration(turned(model.arm));
    </Tool>

    <Tool name="advance" type="set" before="model.move">
      shift += dt * (free_shifts * velocity + dt / 2 * acceleration) + more_shift;
      momentum += dt * momentum_rate;
      angular_velocity = response(0 * added_inertia) * momentum;
      velocity += dt * acceleration;
      velocity = velocity_of(center);
      position = center + carried(center);
      lead = dt / 2;
    </Tool>
    <Tool name="move" type="each" on="these" after="model.move">r += image(turned(model.arm) - (r - hinge - shift));</Tool>
    <Tool name="follow" type="each" on="these" run="always" after="model.move">
      u = arm_velocity(turned(model.arm));
      dudt = arm_acceleration(turned(model.arm));
      model.wall_acceleration = dudt;
      model.normal = turned(model.first_normal);
      model.inverse_mass = max(contact_mobility, 1 / mass);
      model.idle_stiffness = touching_mobility > 0 ? clamp(1 - touching_mobility / model.inverse_mass, 0, 0.9) : 0;
    </Tool>
    <Tool name="in_domain" type="assert" condition="length(position - clamp(position, case.low, case.high)) == 0"
          every="16" before="model.advance">
      The body has left the domain. Give it a floor, or a larger Domain.
    </Tool>

    <Tool name="dragged_along" type="each" on="these" run="always" after="model.moved">
      added_mass += mat((1 - model.ceded) * model.viscous_mass);
      added_inertia += (1 - model.ceded) * model.viscous_mass * inertia_at(turned(model.arm));
    </Tool>
    <Tool name="surface" type="each" on="these" where="model.is_outer(model.inset, model.area)" run="always" after="model.moved">
      let arm = turned(model.arm);
      let layer_mass = (1 - model.ceded) * 1.5 * h * spacing^(2 * case.dims - 1) * model.entrained_density();
      added_mass += layer_mass * outer(model.normal, model.normal);
      added_inertia += layer_mass * square(cross(arm, model.normal));
      contact_force += model.contact + (1 - model.ceded) * model.gap_force;
      contact_torque += cross(arm, (1 - model.ceded) * model.gap_force);
      contact_torque += cross(arm - model.thickness(model.inset, model.area, model.normal) * normalize(model.contact_way), model.contact);
      contact_mobility += model.nearness * mobility(arm, normalize(model.contact_way));
      touching_mobility += model.next_touching * mobility(arm, normalize(model.contact_way));
    </Tool>
  </Tools>
</Component>
