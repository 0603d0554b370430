<!--
  The default model: weakly compressible delta-SPH, with walls of particles that take their pressure
  from the fluid. docs/model.md has its equations and their sources.

  A step is a leapfrog. The forces kick the velocity to the middle of the step, and that velocity then
  moves both the particles and their density. Sound is carried stably at a Courant number near 1.
-->
<Preset>
  <Include file="parts/wendland.xml"/>

  <Variables>
    <!-- Gravity along a periodic axis drives the flow until the run ends, or until viscosity holds it: between two
         walls, or under a free surface if there is gravity across the flow too. -->
    <Function name="driven_speed">
      length(case.drive) > 0
          ? length(case.drive) * min(case.duration, case.breadth^2 / ((length(g - case.drive) > 0 ? 2 : 8) * case.viscosity)) : 0
    </Function>
    <Variable name="c0" value="case.sound_speed > 0 ? case.sound_speed
        : 10 * max(sqrt(2 * length(g - case.drive) * case.fall_height), case.speed, driven_speed())"/>
    <Variable name="courant" value="0.9"/>
    <Variable name="delta" value="0.1"/>
    <Variable name="alpha" value="0.02"/>
    <Variable name="clearance" value="0.15 * spacing"/>
    <Variable name="dt_before"/>

    <Field name="rho0" value="set.density > 0 ? set.density : max(case.density, 1e-6)"/>
    <Field name="nu" value="set.viscosity"/>
    <Field name="grad_p" type="vec"/>
    <!-- What u has been given beyond the middle of the last step, so that it stands at the step's end. -->
    <Field name="lead" type="vec"/>
    <Field name="push_up" type="vec"/>
    <Field name="push_down" type="vec"/>
    <Field name="ease" type="vec"/>

    <Field name="grip" value="set.no_slip ? 1 : 0"/>
    <Field name="normal" type="vec" value="cell.normal"/>
    <Field name="inset" value="cell.inset"/>
    <Field name="ghost_u" type="vec"/>
    <Field name="wet"/>
    <Field name="wet_p"/>
    <Field name="wet_u" type="vec"/>
    <Field name="load" type="vec"/>

    <!-- A wall pushes, and never pulls. -->
    <Function name="wall_pressure">max(p_i + p_j, 0)</Function>
  </Variables>

  <Require that="c0 > 0 and inf > c0">
    nothing in this case sets a scale for the speed of sound. Give the fluid a sound_speed of ten times
    the highest speed that it will reach.
  </Require>

  <Initial on="all">
    m = rho0 * cell.volume;
    rho = rho0;
  </Initial>
  <Initial on="fluids">
    p = set.has_pressure ? set.pressure : -rho0 * dot(g - case.drive, case.up) * cell.depth;
    rho = rho0 + p / c0^2;
  </Initial>

  <Tools>
    <Tool name="pressure" type="pairs" on="fluids" from="fluids">
      grad_p += m_j / rho_j * F_ij * (p_i + p_j) * r_ij;
    </Tool>
    <!-- The artificial viscosity makes up only what the physical one lacks. -->
    <Tool name="viscosity" type="pairs" on="fluids" from="fluids">
      let weight = m_j / rho_j * F_ij;
      let artificial = max(alpha * h * c0 - 2 * (case.dims + 2) * nu_i, 0);
      dudt += weight * ((rho0_i * nu_i + rho0_j * nu_j) * (1 / rho0_i)) * u_ij;
      dudt += weight * artificial * dot(u_ij, r_ij) / (dot(r_ij, r_ij) + 0.01 * h^2) * r_ij;
    </Tool>
    <Tool name="wall_force" type="pairs" on="fluids" from="solids">
      let weight = m_j / rho_j * F_ij;
      grad_p += weight * wall_pressure() * r_ij;
      dudt += weight * grip_j * 2 * nu_i * (u_i - grip_j * ghost_u_j);
    </Tool>
    <Tool name="momentum" type="each" on="fluids">
      dudt += g - grad_p / rho;
    </Tool>

    <Anchor name="rates"/>

    <Tool name="limits" type="each" on="fluids">
      dt_limit min= min(courant * h / (c0 + length(u)), 0.25 * sqrt(h / length(dudt)), 0.08 * h^2 / nu);
    </Tool>
    <Tool name="time_step" type="set">
      dt_before = dt;
      dt = min(dt_limit, courant * h / c0, step.time_left);
      dt_limit = inf;
    </Tool>
    <Tool name="kick" type="each" on="fluids">
      u += (dt_before + dt) / 2 * dudt - lead;
      lead = dt / 2 * dudt;
    </Tool>
    <Anchor name="integrate"/>

    <!-- Separations are those of the middle of the step. Only the part of a difference in density
         that the pressure gradient does not account for is diffused. -->
    <Tool name="continuity" type="pairs" on="fluids" from="fluids">
      let apart = r_ij + dt / 2 * u_ij;
      let rough = p_ij - 0.5 * dot(grad_p_i + grad_p_j, r_ij);
      drhodt += m_j / rho_j * F(length(apart)) * (rho_i * dot(u_ij, apart) + 2 * delta * h / c0 * rough);
    </Tool>
    <!-- Pressure alone would let a particle creep into a wall. So each wall particle of the outermost
         layer is also a hard disc, or at an edge a ball, that fluid cannot come nearer to than the
         clearance. A ball holds its whole cell, and gets half of that. What is nearer already is eased
         out, without being given any speed. -->
    <Tool name="wall_contact" type="pairs" on="fluids" from="solids">
      let apart = r_ij + dt / 2 * u_ij;
      drhodt += m_j / rho_j * F(length(apart)) * rho_i * dot(u_ij, apart);
      let is_flat = dot(normal_j, normal_j) > 0;
      let way = is_flat ? normal_j : normalize(r_ij);
      let height = dot(r_ij, way);
      let in_front = height > 0 and (0.8 * spacing)^2 > dot(r_ij, r_ij) - height^2;
      let gap = height - (inset_j + (is_flat ? clearance : clearance / 2));
      let push = (in_front ? max(-dot(u_ij, way) - max(gap, 0) / dt, 0) : 0) * way;
      push_up max= push;
      push_down min= push;
      ease += (in_front ? 0.1 * max(-gap, 0) : 0) * way;
    </Tool>
    <Tool name="drift" type="each" on="fluids">
      u += max(push_up, 0) + min(push_down, 0);
      r += dt * u + ease;
      u += lead;
      rho += dt * drhodt;
    </Tool>
    <Tool name="state" type="each" on="fluids" run="always">
      p = c0^2 * (rho - rho0);
    </Tool>
    <Tool name="neighbours" type="neighbours"/>
    <Tool name="advance" type="advance"/>

    <Tool name="wall_sums" type="pairs" on="solids" from="fluids" run="always">
      wet += W_ij;
      wet_p += W_ij * (p_j + rho_j * dot(g, r_ij));
      wet_u += W_ij * grip_i * u_j;
    </Tool>
    <Tool name="walls" type="each" on="solids" run="always">
      let share = wet > 1e-9 * kernel_peak ? 1 / wet : 0;
      p = share * wet_p;
      ghost_u = grip * (2 * u - share * wet_u);
    </Tool>

    <!-- The reaction to wall_force, for Force probes. -->
    <Tool name="load" type="pairs" on="solids" from="fluids" run="probes">
      load += m_i / rho_i * F_ij * m_j * (grip_i * 2 * nu_j * (ghost_u_i - u_j) - wall_pressure() / rho_j * r_ij);
    </Tool>
  </Tools>

  <!-- Other fields follow the two-step Adams-Bashforth rule. -->
  <ForEachRate>
    <Variables>
      <Field name="rate_before" type="field"/>
    </Variables>
    <Tools>
      <Tool name="integrate" type="each" on="all" after="model.integrate">
        field += dt * (rate + (dt_before > 0 ? dt / (2 * dt_before) : 0) * (rate - rate_before));
        rate_before = rate;
      </Tool>
    </Tools>
  </ForEachRate>
</Preset>
