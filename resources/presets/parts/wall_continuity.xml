<!--
  How walls compress the fluid. A wall's particle is compressed by the fluid that approaches it, and hands that back with
  the weights by which it took its pressure. So continuity is the adjoint of the pressure force: what pressure does as
  work against a wall is stored in the fluid, and no gap, however narrow, makes energy. This is Sphlume's own.
-->
<Preset>
  <Variables>
    <!-- A wall's sums over the fluid in front of it, and those behind a plate. -->
    <Field name="compression"/>
    <Field name="fluid_grad_C" type="vec"/>
    <Field name="back_compression"/>
    <Field name="back_grad_C" type="vec"/>
    <!-- The walls' part of -div u in a particle of fluid. -->
    <Field name="wall_convergence"/>

    <!-- A particle beside a wall is compressed for its mirror image too, so it is made that much softer. It then
         rings no faster than one in the open. A gas has to keep its real stiffness. -->
    <Function name="compliance" of="fraction">1 + 2 * (1 - is_gas) * fraction</Function>
    <!-- From 0 to 1, how clearly there is empty room between the particle and the wall. To close that compresses nothing,
         or fluid that meets a wall would keep a film of void, and swell by it. Under suction it does count, or the
         wall would pull for nothing. So it does in a pinched particle, whose chatter would else drain its pore. -->
    <Function name="is_apart">
      clamp((-dot(grad_C, normalize(wall_grad_C)) * spacing - 0.005) / 0.02, 0, 1) * clamp((1 - kernel_support) / 0.05, 0, 1)
    </Function>
    <Function name="convergence_by_walls">wall_convergence - (p > 0 and is_gas == 0 and not is_pinched() ? is_apart() : 0) * max(wall_convergence, 0)</Function>

    <!-- Between i of the fluid and j of a wall. -->
    <Function name="u_to_wall">is_behind_opening() ? u_i : is_pressed() ? 0 : u_ij - ahead() * wall_acceleration_j</Function>
    <Function name="darcy_u">u_to_wall() - (is_pressed() ? 0 : solid_fraction_i * u_i)</Function>
    <Function name="normal_u">wall_grad_C_i * dot(darcy_u(), wall_grad_C_i) / (dot(wall_grad_C_i, wall_grad_C_i) + (1e-4 / spacing)^2)</Function>
    <!-- At an opening, fluid may come or go under a wall that stands above its surface. -->
    <Function name="continuity_gradW">
      (near_opening_i > 0 and not is_pressed() ? wetness(p_sum(), r_ij) : 1) * corrected_alone(wall_gradW(separation()))
    </Function>
    <!-- Where the fluid ends, at a waterline or an opening, sliding along a wall brings it nearer to the particles
         ahead. That is no compression either. -->
    <Function name="sliding_u">(near_opening_i > 0 ? 1 : 1 - interior_i) * (darcy_u() - normal_u())</Function>
    <!-- Darcy's flow from the fluid's particle j into the gaps beside the body's i, as a volume in a second. It is about
         as quick as a step can bear, and lets a pore come to the pressure of the water outside. -->
    <Function name="seepage">spacing^case.dims * m_j / rho0_j * W_ij * seepage_p_i / (rho0_j * sound_speed() * h)</Function>
  </Variables>
  <Tools>
    <Tool name="wall_compression" type="pairs" on="solids" from="fluids" before="continuity">
      let gradient = room_j() * swapped(continuity_gradW());
      let rate = dot(swapped(darcy_u()), gradient);
      let behind = swapped(is_behind());
      compression += behind ? 0 : rate - seepage();
      fluid_grad_C += behind ? 0 : gradient;
      back_compression += behind ? rate : 0;
      back_grad_C += behind ? gradient : 0;
    </Tool>
    <Tool name="wall_continuity" type="pairs" on="fluids" from="solids" before="continuity">
      let taken = is_behind() ? back_compression_j - dot(sliding_u(), back_grad_C_j) : compression_j - (is_open() ? 0 : dot(sliding_u(), fluid_grad_C_j));
      // In the first step, the sums of weights are those from before packing. No share may be more than the whole.
      let shared = per_weight(taken, max(is_behind() ? back_shepard_sum_j : shepard_sum_j, shepard_weight()));
      let mirrored = dot(normal_u(), continuity_gradW());
      wall_convergence += dot(darcy_u(), continuity_gradW()) + (is_pressed() ? 0 : is_mirrored() ? mirrored : shepard_weight() * shared * rho0_i / bulk_of(m_i));
    </Tool>
  </Tools>
</Preset>
