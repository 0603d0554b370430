<!--
  The stress of a wall. It acts along the lines between particles (Monaghan and Gingold 1983), so it keeps angular
  momentum and leaves a rigid rotation alone. wall_law.xml gives its viscosity.
-->
<Preset>
  <Variables>
    <Field name="no_slip" value="set.no_slip ? 1 : 0"/>

    <Function name="F_over_square" of="away">F(length(away)) / (dot(away, away) + 1e-4 * h^2)</Function>
    <Function name="stress_weight">
      area_j > 0 ? series(k, column_points, full_point_volume(k) * F_over_square(point(r_ij, k))) : m_j / rho0_j * F_ij * over_square()
    </Function>
    <!-- A soil sticks to a wall that has friction, and slides only by yielding. Its strength there is that of the pressure at the wall,
         which is more than its particles have. `apex` is the tension at which it would have none. -->
    <Field name="apex"/>
    <!-- Of a solid's particle at any depth: the normal of the nearest face. -->
    <Field name="face_normal" type="vec"/>
    <Function name="grip_on_wall">no_slip_j * clamp(1 + hydrostatic(r_ij) / (2 * max(p_i + apex_i, 0.5 * rho0_i * length(g) * spacing) + 1e-20), 0.5, 3)</Function>
    <Function name="gripped" of="v">dot(v, face_normal_j) * face_normal_j + grip_on_wall() * flat_part(v, face_normal_j)</Function>
    <!-- The acceleration that it gets from rubbing on their contacts, over wall_fraction. -->
    <Field name="contact_friction" type="vec"/>
    <Function name="wall_grip">2 * (case.dims + 2) * (is_opening_j > 0 ? (is_open() ? nu_i + eddy_i : 0) : no_slip_j * wall_nu_i) * stress_weight()</Function>
    <Function name="wall_stress" type="vec" help="The acceleration of fluid particle i due to wall friction from solid particle j">
      wall_grip() * dot(u_ij - lead_i + ahead() * wall_acceleration_j - slide_j, r_ij) * r_ij
        + gripped(2 * deviator_i * wall_gradW(r_ij)) / rho0_i + no_slip_j * wall_support() * contact_friction_i
    </Function>
  </Variables>
  <Tools>
    <Tool name="wall_stress" type="pairs" on="fluids" from="solids" before="forces">dudt += wall_stress();</Tool>
    <!-- The viscous limit of forces.xml, with the wall's part of the quickest decay added. -->
    <Tool name="wall_limit" type="each" on="fluids" before="limits" enabled="case.has_friction">
      dt_limit min= 1.8 * h^2 / (is_implicit > 0 ? 14 * eddy : 14 * (nu + eddy) + 6 * wall_nu);
    </Tool>
  </Tools>
</Preset>
