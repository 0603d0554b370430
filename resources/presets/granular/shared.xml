<!--
  A soil is a fluid of the model that also bears a deviatoric stress. That grows elastically, turns with the soil (Jaumann's rate), and is cut back
  to Drucker and Prager's cone (after Bui et al. 2008). Its force is the adjoint of the sum for the rate of strain, so what it does as work is stored or lost.
  In 2D the deviator's part across the plane is minus its trace.
-->
<Preset>
  <Variables>
    <Field name="shear_modulus"/>
    <!-- The cone is sqrt(J2) = friction_slope p + shear_cohesion. -->
    <Field name="friction_slope"/>
    <Field name="shear_cohesion"/>
    <Field name="dilatancy_slope"/>
    <Field name="plastic_strain"/>
    <!-- The tension at which it has no strength if its pores are empty; and its horizontal stress at rest over the vertical. -->
    <Field name="dry_apex"/>
    <Field name="at_rest"/>
    <!-- A soil that is loose closes up with no pressure, or one that is poured would keep the gaps that it fell with. Nor does it swell further. -->
    <Function name="looseness">clamp((0.96 - closeness()) / 0.06, 0, 1)</Function>
    <Field name="normal_sum" type="vec"/>
    <Field name="velocity_gradient" type="mat"/>
    <!-- The velocity past walls that have friction, times their part of the kernel; and how hard a contact has been dragged. -->
    <Field name="rubbing" type="vec"/>
    <Field name="contact_spring" type="vec"/>
    <Function name="shear_size" of="s">sqrt((trace(s * s) + (case.dims == 2 ? trace(s)^2 : 0)) / 2)</Function>
  </Variables>
  <Tools>
    <Tool name="first_stress" type="each" on="these" run="setup" after="soaked">
      let vertical = max(p - water_p(), 0);
      let mean = vertical * (1 + 2 * at_rest) / 3;
      rho = rho0 + mean / sound^2;
      deviator = mat(mean - at_rest * vertical) - (1 - at_rest) * vertical * outer(case.up, case.up);
      // Where gravity is at a slant, as on an incline, the planes bear that part too.
      let shear = vertical * flat_part(g, case.up) / max(-dot(g, case.up), 1e-10);
      deviator += outer(shear, case.up) + outer(case.up, shear);
    </Tool>
    <Tool name="normal_sum" type="pairs" on="solids" from="solids" self="true" run="always" after="moved">
      normal_sum += particle.set_i == particle.set_j ? (W_ij / W(0))^6 * normal_j : 0;
    </Tool>
    <Tool name="face_normal" type="each" on="solids" run="always" after="moved">
      face_normal = dot(normal, normal) > 0 ? normal : normalize(1e10 * normal_sum);
    </Tool>
    <Tool name="soil_force" type="pairs" on="these" from="these" before="forces">
      dudt += V_seen() * F_ij * ((deviator_i + deviator_j) * r_ij) / rho0_i;
    </Tool>
    <Tool name="soil_load" type="pairs" on="these" from="fluids" run="probes" after="moved">
      load += is_soil_j > 0 ? 0 : m_i * (monaghan_viscosity(eddy_i + eddy_j) - pair_grad_p() / rho0_i);
    </Tool>
    <Tool name="soil_limit" type="each" on="these" before="limits">
      dt_limit min= courant * h / sqrt((1 + stiffening) * sound_of()^2 + 2 * shear_modulus / rho0);
    </Tool>
    <Tool name="soil_strain" type="pairs" on="these" from="these" before="flow">
      velocity_gradient -= V_seen() * F(length(separation())) * outer(u_ij, separation());
    </Tool>
    <Tool name="soil_strain_at_walls" type="pairs" on="these" from="solids" before="flow">
      velocity_gradient -= 2 * outer(gripped(u_ij - ahead() * wall_acceleration_j - slide_j), wall_gradW(separation()));
      rubbing += no_slip_j * wall_support() * (u_ij - ahead() * wall_acceleration_j - slide_j);
    </Tool>
    <!-- A layer that is thinner than a particle lies on the walls' contacts and not on its pressure. It has Coulomb's friction there. -->
    <Tool name="soil_contact" type="each" on="these" after="rebound">
      let sliding = flat_part(rubbing, normalize(contact_acceleration)) / (max(wall_fraction, 0.01) * dt);
      let most = friction_slope * length(contact_acceleration);
      contact_spring = at_most(contact_spring - 0.05 * sliding, most);
      contact_friction = at_most(contact_spring - 0.3 * sliding, most) / max(wall_fraction, 0.01);
    </Tool>
    <Tool name="close_up" type="each" on="these" after="density">drhodt -= looseness() * rho0 * max(convergence, 0);</Tool>
    <Tool name="soil_displacement" type="each" on="these" after="drift">displacement += dt * (u - lead) + dr;</Tool>
    <Tool name="soil_stress" type="each" on="these" after="surface_pressure">
      let spin = (velocity_gradient - transpose(velocity_gradient)) / 2;
      let rate = velocity_gradient - spin - mat(trace(velocity_gradient) / 3);
      let trial = deviator + dt * (2 * shear_modulus * rate + spin * deviator - deviator * spin);
      let bulk_modulus = rho0 * sound_of()^2;
      p = max(p, -dry_apex);
      let excess = max(shear_size(trial) - max(friction_slope * p + shear_cohesion, 0), 0);
      let swelling = dilatancy_slope * (1 - looseness()) / compliance(wall_fraction);
      let slip = excess / (shear_modulus + bulk_modulus * friction_slope * swelling);
      deviator = trial * (1 - shear_modulus * slip / (shear_size(trial) + 1e-20));
      p += bulk_modulus * swelling * slip;
      rho += rho0 * swelling * slip;
      plastic_strain += slip / sqrt(3);
      fluidity = min(strain() * h / (0.05 * top_speed()), 1);
    </Tool>
    <Tool name="total_stress" type="each" on="these" run="always" before="move">
      p += water_p();
      apex = dry_apex - water_p();
      stress = deviator - mat(p);
    </Tool>
  </Tools>
</Preset>
