<!--
  The fit of curvature sees nothing that is smaller than the kernel, and needs even particles. These terms keep a surface smooth and even on
  that scale, where tension would. They are Sphlume's own, and their factors were set on drops in 2D.
-->
<Preset>
  <Variables>
    <!-- Of capillary waves as short as the kernel. -->
    <Function name="ripple_speed">sqrt(sigma / (case.density * h))</Function>
    <Field name="edge_viscosity"/>
  </Variables>
  <Tools>
    <!-- Close pairs push apart under a free surface, or the top rows would merge into skins with gaps between them. -->
    <Tool name="edge_forces" type="pairs" on="fluids" from="fluids" before="forces" enabled="case.surface_tension">
      dudt += monaghan_viscosity(edge_viscosity_i + edge_viscosity_j);
      dudt += 0.35 * (2 - interior_i - interior_j) * V_own() * sigma_i / (case.density * spacing^(case.dims + 2)) * max(0.9 - length(r_ij) / spacing, 0) * normalize(r_ij);
    </Tool>
    <!-- A particle that sticks out is pulled back, but for the tip of a wedge that wets a wall. Contact lines and sharp bends are damped, and the rest of a surface a twelfth as much. -->
    <Tool name="edge_pull" type="each" on="fluids" after="capillarity" enabled="case.surface_tension">
      capillary_force += 15 * rho0 * ripple_speed()^2 * max(0.56 - 0.11 * max(line_cosine, 0) - colour_function, 0) * grad_colour;
      let sharpness = (4 * max(h * abs(curvature) / (case.dims - 1) - 0.2, 0) + 0.08) * min(10 * interface_weight, 1);
      edge_viscosity = 0.2 * h * ripple_speed() * min(max(20 * h^2 * line_density, sharpness), 1);
    </Tool>
    <!-- Shifting leaves a free surface alone. Here particles are shifted along it. Under suction they would thin out,
         so there the density is led to that of the particles. -->
    <Tool name="even_surface" type="each" on="fluids" before="density" enabled="case.surface_tension">
      let along = clamp((colour_function - 0.5) / 0.1, 0, 1) * flat_part(grad_C, normalize(fit_normal));
      dr += short_of_walls(-0.4 * dt * (1 - interior) * h * ripple_speed() * along);
      drhodt += 0 > curvature and kernel_support > 0.55 ? 0.5 * (1 - interior) * rho0 * ripple_speed() / h * min(closeness() - 0.93, 0) : 0;
    </Tool>
  </Tools>
</Preset>
