<!--
  Moves particles from where they crowd, as fast as the flow strains them (after Sun et al. 2017 and Michel et al.
  2022). Still water is left alone. Within the support of a free surface, close pairs at most push apart.
-->
<Preset>
  <Variables>
    <Variable name="shift" value="8" help="The strength of particle shifting"/>
    <!-- What kernel_support comes to at the rest density, with the default kernel, in a Taylor-Green vortex. -->
    <Variable name="mean_support" value="case.dims == 3 ? 0.995 : 1"/>
    <!-- A lattice that is squeezed into strings is crowded on no side. Close pairs push apart, and a slight drift
         of each particle's own starts the strings buckling. Against a high pressure these two would do work, and stir
         still water, so there they fade. -->
    <Field name="overlap" type="vec" help="The repulsion from neighbours that are closer than one particle spacing"/>
    <!-- The weight of that push beside Fick's law. It fades where the pressure passes rho0 times the square of the speed
         that the strain makes over `fading_length`. These, and the cap on the strain in a step, are Sphlume's own. -->
    <Function name="overlap_weight">1.5</Function>
    <Function name="fading_length">5 * h</Function>
    <Function name="most_strain">0.025</Function>
    <!-- A particle swells as it goes in among pores. At a free surface the pressure makes no room for that, so there too close pairs
         push apart, or they would gather into lumps. -->
    <Function name="in_pores">min(20 * solid_fraction, 1)</Function>
    <!-- Under waves, the top rows of particles slowly merge into a skin with a void below, which damps short waves. A part of
         the pores' push keeps them apart, and all of it would swell the surface. It comes with the correction of gradients, without
         which waves lose far more in other ways. -->
    <Function name="surface_push">0.5 * max(in_pores(), 0.15 * correction)</Function>
    <Function name="jitter">0.02 * spacing * vec(id * id % 251 / 250 - 0.5)</Function>
  </Variables>
  <Tools>
    <Tool name="overlap" type="pairs" on="fluids" from="fluids, solids" before="flow">
      let swelling = solid_fraction_i > 0 ? max(bulk_of(m / rho0) / spacing^case.dims, 1) : 1;
      overlap += room_j() / spacing^case.dims / swelling * max(1 - length(separation()) * (1 / spacing / swelling^(1 / case.dims)), 0) * separation();
    </Tool>
    <!-- The density counts what the moves do to it, but not at an opening, where they mend a crowding that it never
         counted. It is also led slowly to that of the particles themselves, so that no error in the volume adds up;
         and quickly among pores, and at an opening, whose particles may come in more or less crowded than their density says. Between bodies
         neither holds, as crowding there stands for water that has got away. -->
    <Tool name="shift" type="each" on="fluids" after="density">
      let strain_rate = min(strain(), most_strain() / dt);
      let shift_rate = interior * strain_rate;
      let low_pressure = 1 / (1 + (1 - is_gas) * max(p, 0) / (rho0 * (fading_length() * shift_rate)^2 + 1e-20));
      let step = dt * shift * shift_rate * (low_pressure * (overlap_weight() * overlap + jitter()) - h^2 * grad_C)
          + surface_push() * (1 - interior) * dt * shift * strain_rate * overlap;
      dr += short_of_walls(step);
      let of_moves = (near_opening > 0 ? 0 : interior) * 2 * rho0 * dot(dr, grad_C) / dt;
      let of_crowding = (near_opening > 0 ? 1 : 0.1 + in_pores()) * shift_rate * (rho0 * kernel_support / mean_support - rho);
      drhodt += is_pinched() ? 0 : of_moves + of_crowding;
    </Tool>
  </Tools>
</Preset>
