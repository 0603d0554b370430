<!--
  A free rigid body, integrated by the velocity Verlet rule. It turns about its centre of mass, or about its hinge.

  The pressure on it holds a term in its own acceleration, as if a film of fluid were stuck to it. That is known only
  from the step before, which would make a light body unstable. So the film's inertia is put on both sides of the
  equations of motion, with the new acceleration on one and the old on the other.
-->
<Preset>
  <Variables>
    <Variable name="volume" kind="fact"/>
    <Variable name="centroid" type="vec" kind="fact"/>
    <Variable name="spread" type="mat" kind="fact"/>
    <Variable name="size" kind="fact"/>
    <Variable name="free_shifts" type="mat" kind="fact"/>

    <Variable name="density"/>
    <Variable name="mass" value="density * volume"/>
    <Variable name="center" type="vec" value="centroid"/>
    <Variable name="hinge" type="vec" value="center"/>
    <Variable name="about" type="vec" value="center"/>
    <Variable name="friction" value="0.3"/>
    <Variable name="velocity" type="vec"/>
    <Variable name="angular_velocity" type="axial"/>
    <!-- A copy starts so far from where the body is written, and so turned. -->
    <Variable name="first_shift" type="vec"/>
    <Variable name="first_angles" type="axial"/>
    <Variable name="first_speed" value="length(velocity) + length(angular_velocity) * (size / 2 + length(center - hinge))"/>

    <!-- For tools and hooks: a force at the centre of mass and a torque, which stay as they are set. -->
    <Variable name="force" type="vec"/>
    <Variable name="torque" type="axial"/>
    <Variable name="position" type="vec" value="center + carried(center)"/>

    <!-- The move of the point that it turns about, and its angular momentum about that. -->
    <Variable name="shift" type="vec" value="first_shift"/>
    <Variable name="acceleration" type="vec"/>
    <Variable name="momentum" type="axial" value="moment() * (free_turns * angular_velocity)"/>
    <Variable name="momentum_rate" type="axial"/>
    <Variable name="angular_acceleration" type="axial"/>
    <!-- For how long the last accelerations have been applied ahead of the next ones. -->
    <Variable name="lead"/>

    <!-- Sums of forces and their torques: of the fluid, of contacts, and of lines and loads. -->
    <Variable name="fluid_force" type="vec"/>
    <Variable name="fluid_torque" type="axial"/>
    <Variable name="contact_force" type="vec"/>
    <Variable name="contact_torque" type="axial"/>
    <Variable name="pull" type="vec"/>
    <Variable name="twist" type="axial"/>
    <Variable name="film" type="mat"/>
    <Variable name="yielding"/>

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
    <Function name="offset">image(r - hinge - shift)</Function>
  </Variables>
  <Column value="center + carried(center)"/>
  <Include file="turning_2d.xml" dims="2"/>
  <Include file="turning_3d.xml" dims="3"/>
  <Require that="friction >= 0">the friction of a body cannot be negative.</Require>
  <Column name="velocity" value="velocity_of(center)"/>
  <Column name="angular_velocity" value="angular_velocity"/>

  <Initial on="these">
    model.arm = unturned(r - hinge - shift);
    model.first_normal = unturned(model.normal);
    model.coulomb = friction;
    model.give = 1 / mass;
    model.gap_momentum = max(1 - 4 * h / size, 0);
    model.first_overlap = 2 * spacing;
  </Initial>

  <Tools>
    <Tool name="start" type="set" run="setup" before="model.move">
      angular_velocity = free_turns * angular_velocity;
      velocity = velocity_of(center);
    </Tool>

    <Tool name="load" type="each" on="these" before="model.pressure">
      fluid_force += model.body_load;
      fluid_torque += cross(offset(), model.body_load) + model.body_moment;
    </Tool>

    <Tool name="turn_limit" type="set" before="model.pressure">
      dt_limit min= min(0.02 / length(angular_velocity), sqrt(0.001 / length(angular_acceleration)));
      dt_limit min= model.courant * h / (10 * length(velocity));
    </Tool>
    <Tool name="accelerate" type="set" after="model.time_step">
      let at_center = mass * g + force;
      let heft = free_shifts * (mat(mass) + film) * free_shifts + mat(1) - free_shifts;
      let linear = free_shifts * (inverse(heft) * (fluid_force + contact_force + pull + at_center + film * acceleration));
      let all_torque = fluid_torque + contact_torque + twist + torque + cross(lever(center), at_center);
      angular_acceleration = response(film_moment) * (all_torque + film_moment * angular_acceleration);
      let rate = moment() * angular_acceleration;
      velocity += lead * (linear - acceleration);
      momentum += lead * (rate - momentum_rate);
      angular_velocity = response(0 * film_moment) * momentum;
      acceleration = linear;
      momentum_rate = rate;
      lead = 0;
      pull = 0;
      twist = 0;
    </Tool>
    <Tool name="refresh" type="each" on="these" before="model.integrate">
      u = arm_velocity(turned(model.arm));
      model.wall_acceleration = arm_acceleration(turned(model.arm));
    </Tool>

    <Tool name="advance" type="set" before="model.move">
      shift += dt * (free_shifts * velocity + dt / 2 * acceleration);
      momentum += dt * momentum_rate;
      angular_velocity = response(0 * film_moment) * momentum;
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
      model.give = max(yielding, 1 / mass);
    </Tool>
    <Tool name="in_domain" type="assert" condition="length(position - clamp(position, case.low, case.high)) == 0" before="model.advance">
      The body has left the domain. Give it a floor, or a larger Domain.
    </Tool>

    <Tool name="surface" type="each" on="these" where="model.is_outer(model.inset, model.area)" run="always" after="model.moved">
      let arm = turned(model.arm);
      let stuck = 1.5 * h * spacing^(2 * case.dims - 1) * model.density_sum;
      film += stuck * outer(model.normal, model.normal);
      film_moment += stuck * square(cross(arm, model.normal));
      contact_force += model.contact + model.gap_force;
      contact_torque += cross(arm, model.gap_force);
      contact_torque += cross(arm - model.thickness(model.inset, model.area, model.normal) * normalize(model.contact_way), model.contact);
      yielding += model.nearness * mobility(arm, normalize(model.contact_way));
    </Tool>
  </Tools>
</Preset>
