<!--
  Surface tension, as a jump in the pressure that a particle feels across the edge of its fluid: to another fluid, or
  to the void. So an even curvature is an exact balance. It is a form of the continuum surface force
  (Brackbill, Kothe and Zemach 1992). The curvature is fitted to the normals nearby.
-->
<Preset>
  <Variables>
    <Field name="sigma" value="set.surface_tension"/>
    <!-- The colour function, which is the part of the kernel that a particle's own fluid fills, and the gradient of that. Walls count as its own. -->
    <Field name="colour_function"/>
    <Field name="grad_colour" type="vec"/>
    <Field name="wall_grad_colour" type="vec"/>
    <Function name="edge_slope">grad_colour + wall_grad_colour</Function>
    <!-- Twice the tension against other fluids, times the gradient of those. The denser of two bears more of it. -->
    <Field name="grad_jump" type="vec"/>
    <Function name="V_own">phase_i == phase_j ? V_seen() : 0</Function>
    <Function name="pair_jump">(V_seen() - V_own()) * (sigma_i + sigma_j) * (2 - density_weight()) * gradW_ij</Function>
    <!-- The way out of its fluid, how clearly that shows, and how deep the particle is inside. -->
    <Field name="interface_normal" type="vec"/>
    <Field name="interface_weight"/>
    <Field name="interface_depth"/>
    <Field name="fit_turn"/>
    <Field name="fit_normal" type="vec"/>
    <Field name="fit_span"/>
    <Field name="fit_depth"/>
    <Field name="curvature"/>
    <!-- For each unit of volume. -->
    <Field name="capillary_force" type="vec"/>
  </Variables>
  <Tools>
    <Tool name="edge_sums" type="pairs" on="fluids" from="fluids" self="true" after="moved" run="always" enabled="case.surface_tension">
      colour_function += V_own() * W_ij;
      grad_colour += V_own() * gradW_ij;
      grad_jump += pair_jump();
    </Tool>
    <Tool name="edge_walls" type="pairs" on="fluids" from="solids" after="moved" run="always" enabled="case.surface_tension">
      colour_function += m_j / rho0_j * W_ij;
      wall_grad_colour += wall_gradW(r_ij);
    </Tool>
    <Tool name="edge" type="each" on="fluids" after="moved" run="always" enabled="case.surface_tension">
      interface_normal = -normalize(edge_slope());
      interface_weight = max(h * length(edge_slope()) - 0.02, 0);
      let filled = clamp(colour_function, 0.02, 0.98);
      interface_depth = 0.3 * h * log(filled / (1 - filled));
    </Tool>

    <Tool name="curvature_fit" type="pairs" on="fluids" from="fluids" before="forces" enabled="case.surface_tension">
      let sense = phase_i == phase_j ? 1 : -1;
      let across = r_ij - dot(r_ij, interface_normal_i) * interface_normal_i;
      let weight = -V_seen() * F_ij * interface_weight_j;
      fit_turn -= weight * sense * dot(interface_normal_j, across);
      fit_normal += weight * sense * interface_normal_j;
      fit_span += weight * dot(across, across);
      fit_depth += weight * dot(across, across) * sense * interface_depth_j;
    </Tool>
    <!-- The fit is of a surface at the neighbours' mean depth, and is carried half way out to the true one. All the way would give a drop its exact
         pressure, and none its exact period. Coarser levels carry it as far as the finest does, or their pressures would differ and push a drop along.
         Beside a wall the pressure does not act along the normal, and the jump must act as that does. -->
    <Tool name="capillarity" type="each" on="fluids" before="momentum" enabled="case.surface_tension">
      let n = normalize(fit_normal);
      let bend = clamp(fit_turn / (fit_span + 1e-4), -1 / h, 1 / h);
      curvature = min(50 * interface_weight, 1) * (case.dims - 1) * bend / max(1 + (1 - 0.5 * finest_h() / h) * bend * fit_depth / (fit_span + 1e-4), 0.5);
      let to_void = mix(dot(grad_C, n) * n, grad_C, min(8 * h * length(wall_grad_colour), 1));
      capillary_force = curvature * (2 * sigma * (1 - interior) * to_void - grad_jump);
      dt_limit min= 0.25 * sqrt(case.density * h^3 / (pi * case.surface_tension));
    </Tool>
    <Anchor name="capillary_forces" before="momentum"/>
    <Tool name="capillary_force" type="each" on="fluids" before="momentum" enabled="case.surface_tension">
      grad_p -= capillary_force;
      capillary_power = m / rho0 * dot(u, capillary_force);
    </Tool>
  </Tools>
  <Include file="wetting.xml"/>
  <Include file="smooth_edges.xml"/>
</Preset>
