<!--
  Heat between the fluid and a solid. A pair's resistance is that of the fluid up to the surface, and of the solid from there, so a linear profile is exact
  (after Morris, Fox and Zhu 1997). A layer that is too thin to be seen raises the fluid's conductivity there, as wall_law.xml does its viscosity.
-->
<Preset>
  <Variables>
    <!-- Of a particle of fluid: how far the nearest solid is that is not insulated, and for how long it has been within reach of one. -->
    <Field name="thermal_distance"/>
    <Field name="contact_time"/>
    <Field name="film_conductivity"/>
    <Function name="film_depth">clamp(thermal_distance, 0.35 * spacing, support)</Function>
    <!-- The mean depth of the solid's particles that it feels, as fitted to a lattice. -->
    <Function name="felt_depth">0.5 * spacing + 0.2 * max(support - 2.05 * spacing - film_depth(), 0)</Function>

    <!-- In all that follows, i is of the fluid and j of a solid. -->
    <Function name="thermal_weight">
      is_hidden() ? 0 : -is_thermal_j * (area_j > 0 ? series(k, column_points, full_point_volume(k) * F(length(point(r_ij, k)))) : m_j / rho0_j * F_ij)
    </Function>
    <!-- The part of the surface that the pair stands for, over the volume of i. -->
    <Function name="pair_area">2 * thermal_weight() * (film_depth() + felt_depth())</Function>
    <Function name="pair_resistance">
      bulk_of(film_depth()) / max(film_conductivity_i, conductivity_i) + (conductivity_j > 0 ? (area_j > 0 ? inset_j : felt_depth()) / conductivity_j : 0)
    </Function>
    <Function name="wall_conductance">gives_flux_j > 0 ? 0 : pair_area() / pair_resistance()</Function>
    <Function name="heat_to_fluid">bulk_of(m_i) / rho0_i * (pair_area() * wall_flux_j - wall_conductance() * common.temperature_ij)</Function>

    <!-- The temperature at y+ in a turbulent layer, in wall units (Kader 1981). -->
    <Function name="kader_blend" of="y, Pr">0.01 * (Pr * y)^4 / (1 + 5 * Pr^3 * y) + 1e-6</Function>
    <Function name="kader" of="y, Pr">
      Pr * y * exp(-kader_blend(y, Pr)) + (2.12 * log((1 + y) * Pr) + (3.85 * cbrt(Pr) - 1.3)^2) * exp(-1 / kader_blend(y, Pr))
    </Function>
  </Variables>
  <Tools>
    <Tool name="wall_conduction" type="pairs" on="fluids" from="solids" before="forces">
      dTdt += heat_to_fluid() * rho0_i / (m_i * capacity_i) - (is_opening_j > 0 ? 0 : rho0_i * dot(wall_stress(), u_ij - slide_j) / capacity_i);
      cooling_rate += bulk_of(wall_conductance()) / capacity_i;
    </Tool>
    <Tool name="into_solids" type="pairs" on="solids" from="fluids" where="capacity > 0" before="forces" enabled="case.has_conducting_solids">
      dTdt -= swapped(heat_to_fluid()) * rho0_i / (m_i * capacity_i);
      cooling_rate += swapped(bulk_of(m_i) / rho0_i * wall_conductance()) * rho0_i / (m_i * capacity_i);
    </Tool>

    <Tool name="wall_moment" type="pairs" on="fluids" from="solids" run="always" before="flow">
      thermal_distance min= is_thermal_j > 0 and in_front() ? gap() + clearance : inf;
      conducting_moment -= is_thermal_j * (conductivity_j > 0 ? min(harmonic(conductivity_i, conductivity_j) / conductivity_i, 1) : 1) * outer(wall_gradW(r_ij), r_ij);
    </Tool>
    <Tool name="moment_of_fluid_at_solids" type="pairs" on="solids" from="fluids" where="capacity > 0" run="always" before="flow" enabled="case.has_conducting_solids">
      conducting_moment -= area_i > 0 ? 0 : room_j() * F_ij * min(harmonic(conductivity_i, conductivity_j) / conductivity_i, 1) * outer(r_ij, r_ij);
    </Tool>
    <!-- After a sudden contact the flux is that into a half-space. Where the fluid slides, its heat lies in the slow foot of the viscous layer,
         and the flux is less by Colburn's analogy. -->
    <Tool name="film" type="each" on="fluids" after="wall_law">
      let y = film_depth();
      let prandtl_number = clamp(nu * capacity / conductivity, 0.005, 1e5);
      let sliding = min(length(per_weight(slip_sum, friction_weight)) * contact_time / spacing, 1);
      let sudden = y * sqrt(conductivity * capacity / (pi * (contact_time + dt))) / max(prandtl_number, 1)^(sliding / 6);
      let turbulent = wall_eddy > 0 ? y * capacity * friction_speed / kader(min(y * friction_speed / nu, 1e6), prandtl_number) : 0;
      film_conductivity = 2 * spacing > y ? max(sudden, turbulent) : 0;
      contact_time = support > y ? contact_time + dt : 0;
    </Tool>

    <Tool name="wet_heat" type="pairs" on="solids" from="fluids" run="probes" after="moved">
      let way = vec(0);
      way.x = area_i > 0 and dot(r_ij, normal_i) > 0 ? 0 : 1;
      way.y = 1 - way.x;
      wet_heat -= swapped(heat_to_fluid()) * way;
    </Tool>
  </Tools>
</Preset>
