<!--
  Where a surface meets a wall, its normals are turned to the contact angle, and the curvature then moves the line until the two agree.
  The wall bears the tension along that line.

  The forces on a closed surface must add up to nothing, and those on any other to what the walls bear. What the fits leave over is
  taken off the closed surfaces, and given to the walls at the others. So momentum is kept.
-->
<Preset>
  <Variables>
    <Field name="wall_cosine" help="The cosine of a solid's contact angle"/>
    <Field name="cosine_sum"/>
    <Field name="cosine_weight"/>
    <!-- A moving line has a friction that no spacing resolves. This is it in units of sqrt(sigma rho h), so it fades as the spacing does. -->
    <Variable name="line_friction" value="0.7"/>
    <Field name="line_slip" type="vec"/>
    <Field name="line_drag" type="vec"/>
    <!-- The part of grad_colour that other fluids make up for; and grad_jump, with the sign turned in the lighter of two. -->
    <Field name="grad_others" type="vec"/>
    <Field name="grad_wetting" type="vec"/>
    <Field name="line_cosine"/>
    <!-- The length of contact line in a unit of volume, and the force of that on the walls. -->
    <Field name="line_density"/>
    <Field name="line_force" type="vec"/>

    <!-- `far_away` where a surface ends, and ever less along it from there. On a closed one it runs down to 0.
         A level of spacing has only its own part of a surface, which ends where another level leads.
         A closed surface keeps its momentum from the first step, so all start closed; but a level's part must not be taken for a whole. -->
    <Variable name="far_away" value="2 * length(case.max - case.min)"/>
    <Field name="nearness_to_line" value="case.finest_level > 0 ? far_away : 0"/>
    <Field name="next_nearness"/>
    <Function name="is_closed">nearness_to_line == 0</Function>
    <Variable name="closed_force" type="vec"/>
    <Variable name="closed_weight"/>
    <Variable name="open_force" type="vec"/>
    <Variable name="line_length"/>
  </Variables>
  <Tools>
    <Tool name="wetting_sums" type="pairs" on="fluids" from="fluids" after="edge_sums" run="always" enabled="case.surface_tension">
      grad_others += (V_seen() - V_own()) * gradW_ij;
      grad_wetting += (rho0_i == rho0_j ? phase_j > phase_i : rho0_i > rho0_j) ? pair_jump() : -pair_jump();
    </Tool>
    <Tool name="wall_cosine" type="pairs" on="fluids" from="solids" after="edge_walls" run="always" enabled="case.surface_tension">
      cosine_sum += wall_support() * wall_cosine_j;
      cosine_weight += wall_support();
      line_slip += wall_support() * no_slip_j * (u_ij - lead_i - slide_j);
    </Tool>
    <!-- A film or a gap that lies flat along the wall has no line, and keeps its normals. -->
    <Tool name="contact_line" type="each" on="fluids" after="edge" run="always" enabled="case.surface_tension">
      let slope = edge_slope();
      let over_slope = slope / (dot(slope, slope) + 1e-6 / h^2);
      let of_void = sigma * (slope + grad_others);
      let tension = abs(dot(of_void - grad_jump / 2, over_slope));
      let cosine = cosine_sum / max(cosine_weight, 1e-9) * clamp(dot(of_void - grad_wetting / 2, over_slope) / (tension + 1e-20), -1, 1);
      line_cosine = cosine;
      let sine = sqrt(max(1 - cosine^2, 0));

      let to_wall = normalize(wall_grad_colour);
      let inwards = flat_part(slope, to_wall);
      let is_line = min(length(inwards) / (0.2 * length(slope) * sqrt(1 - abs(cosine)) + 1e-9 / h), 1)^2;
      let nearness = min(4 * h * length(wall_grad_colour), 1) * is_line;
      // A curved surface has turned on by the particle's height.
      let rise = clamp(cosine + 0.5 * curvature / (case.dims - 1) * min(least_gap + clearance, support), -1, 1);
      interface_normal = normalize(mix(interface_normal, -sqrt(1 - rise^2) * normalize(inwards) - rise * to_wall, nearness));

      // The divisor is the mean part of the kernel that is empty along the line.
      line_density = min(50 * interface_weight, 1) * 2 * length(wall_grad_colour) * length(inwards) / (0.375 + 0.16 * cosine - 0.05 * cosine^2);
      line_drag = line_friction * sqrt(tension * rho0 * h) * line_density * dot(line_slip / max(cosine_weight, 1e-9), normalize(inwards)) * normalize(inwards);
      line_force = tension * line_density * (cosine * normalize(inwards) - sine * to_wall) + line_drag;
    </Tool>

    <Tool name="way_to_line" type="pairs" on="fluids" from="fluids" before="forces" enabled="case.surface_tension">
      next_nearness max= V_seen() > 0 and interface_weight_j > 0 ? nearness_to_line_j - support : 0;
    </Tool>
    <Tool name="net_forces" type="each" on="fluids" before="capillary_forces" enabled="case.surface_tension">
      let is_end = line_density * h^2 > 0.05 or follow_weight + ceded > 0 or near_opening > 0;
      nearness_to_line = interface_weight > 0 ? (is_end ? far_away : max(next_nearness, 0)) : 0;
      capillary_force -= line_drag;
      let net = m / rho0 * (capillary_force + line_force);
      closed_force += is_closed() ? net : 0;
      closed_weight += is_closed() ? m * interface_weight : 0;
      open_force += is_closed() ? 0 : net;
      line_length += is_closed() ? 0 : m / rho0 * line_density;
    </Tool>
    <Tool name="keep_momentum" type="each" on="fluids" before="capillary_forces" enabled="case.surface_tension">
      capillary_force -= is_closed() ? rho0 * interface_weight * closed_force / max(closed_weight, 1e-30) : 0;
      let left_over = is_closed() or case.finest_level > 0 ? 0 : line_density * open_force / max(line_length, 0.3 * h^(case.dims - 2));
      line_pull = (line_force - left_over) / max(wall_fraction, 1e-6);
    </Tool>
  </Tools>
</Preset>
