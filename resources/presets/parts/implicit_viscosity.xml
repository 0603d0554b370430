<!--
  Backward Euler steps for the stress of stress.xml, where explicit ones would be far shorter than sound allows. The unknown is the velocity
  in the middle of the step. The walls' friction is in `dudt` already, and what a change of that velocity adds to it is in the operator.
-->
<Preset>
  <Variables>
    <!-- The residual that is allowed, over the change of velocity in a step. -->
    <Variable name="viscous_tolerance" value="0.02"/>
    <Field name="next_u" type="vec"/>
    <!-- The acceleration that the last solution gave. -->
    <Field name="viscous_dudt" type="vec"/>
    <Field name="stiffness"/>
    <Field name="wall_drag" type="mat"/>
    <Field name="wall_push" type="vec"/>
    <Field name="trial_sum" type="mat"/>
    <Field name="trial_basis" type="mat"/>
    <Field name="trial_inverse" type="mat"/>
    <Field name="trial_transposed" type="mat"/>
    <Field name="trial_force" type="vec"/>
    <Function name="own_diagonal">1 + kick_time() * (stiffness + trace(wall_drag) / case.dims)</Function>
    <!-- One that follows a coarser level is too heavy for its neighbours to move. -->
    <Function name="penalty">1 + 30 * follow_weight^2 * own_diagonal()</Function>
  </Variables>
  <Initial on="fluids">is_implicit = implicit;</Initial>

  <Tools>
    <Tool name="viscous_basis" type="pairs" on="fluids" from="fluids" before="forces" enabled="implicit">
      trial_basis += fit_weight() * outer(r_ij, r_ij);
      stiffness -= V_seen() * F_ij * pair_viscosity();
    </Tool>
    <Tool name="wall_drag" type="pairs" on="fluids" from="solids" before="forces" enabled="implicit">
      wall_drag -= wall_grip() * outer(r_ij, r_ij);
    </Tool>

    <Tool name="wall_push" type="pairs" on="fluids" from="solids" after="integrate" enabled="implicit">
      wall_push -= wall_grip() * dot(wall_acceleration_j, r_ij) * r_ij;
    </Tool>
    <Tool name="viscous_guess" type="each" on="fluids" after="integrate" enabled="implicit">
      next_u = u - lead + kick_time() * mix(viscous_dudt, dudt, follow_weight);
      trial_inverse = inverse_of(trial_basis);
    </Tool>
    <Tool name="viscous" type="solve" unknown="next_u" after="integrate" enabled="implicit" limit="5000"
          source="penalty() * (u - lead + kick_time() * dudt) + kick_time() * (wall_drag * (u - lead) + kick_time() * wall_push)"
          weight="m / (case.density * spacing^case.dims)" diagonal="own_diagonal() + penalty() - 1"
          allowed="viscous_tolerance * kick_time() * length(viscous_dudt) + 1e-6 * length(u) + 1e-9 * top_speed()"
          remedy="The viscosity differs too much from place to place. Cap its formula with min, or give the Model a higher 'plug_creep'.">
      <Tool name="trial_sum" type="pairs" on="fluids" from="fluids">trial_sum += fit_weight() * outer(viscous.trial_ij, r_ij);</Tool>
      <Tool name="trial_fit" type="each" on="fluids">trial_transposed = transposed_part(trial_sum * trial_inverse, trial_basis, trial_inverse);</Tool>
      <Tool name="trial_force" type="pairs" on="fluids" from="fluids">
        trial_force += V_seen() * F_ij * pair_viscosity() * (viscous.trial_ij + (trial_transposed_i + trial_transposed_j) * r_ij / 2);
      </Tool>
      <Tool name="trial_product" type="each" on="fluids">
        viscous.product = penalty() * viscous.trial + kick_time() * (wall_drag * viscous.trial - trial_force);
      </Tool>
    </Tool>
    <!-- Density diffuses no faster than the fluid itself could flow. -->
    <Tool name="viscous_kick" type="each" on="fluids" after="integrate" enabled="implicit">
      viscous_dudt = (next_u - (u - lead)) / kick_time();
      dudt = viscous_dudt;
      u = is_gas > 0 ? u : next_u;
      lead = dt / 2 * dudt;
      fluidity = is_soil > 0 ? fluidity : min(h * sound_speed() / (nu + 1e-30), 1);
    </Tool>

    <!-- About a quarter of the friction's trace lies along the wall, and the fluid gives way to a part of that. -->
    <Tool name="viscous_mass" type="pairs" on="solids" from="fluids" after="moved" run="always" enabled="implicit * case.has_bodies">
      viscous_mass -= swapped(m_i * wall_grip()) * dot(r_ij, r_ij) * courant * h / (6 * sound_speed());
    </Tool>
  </Tools>
</Preset>
