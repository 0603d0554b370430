<!--
  The pressure of walls. Each of their particles takes the Shepard mean of the pressure of the fluid round it, carried to
  its place hydrostatically (Adami, Hu and Adams 2012).
-->
<Preset>
  <Variables>
    <Field name="opening_normal" type="vec" help="The normal of an opening's particle, pointing into the flow domain"/>
    <Field name="opening_height" help="The signed distance of an opening's particle from the opening, along `opening_normal`"/>
    <Field name="has_own_pressure" help="1 if the particle's opening prescribes the pressure"/>
    <Field name="face_grad_p" type="vec" help="The gradient of the prescribed pressure along an opening"/>

    <!-- Of a particle of fluid: the solids' part of kernel_support; that of grad_C, less openings'; and over 0 near those. -->
    <Field name="wall_fraction"/>
    <Field name="wall_grad_C" type="vec"/>
    <Field name="near_opening"/>

    <!-- 1 if there is empty room within the support, if only over the water in a slit. It is 0 in a vessel that is full. -->
    <Field name="near_air" value="1"/>

    <!-- A wall's sums over the fluid in front of it, and those behind a plate. -->
    <Field name="shepard_sum"/>
    <Field name="pressure_sum"/>
    <Field name="density_sum"/>
    <Field name="back_shepard_sum"/>
    <Field name="back_pressure_sum"/>
    <!-- What the pressure behind a plate has more than `p`, which is that in front. -->
    <Field name="back_excess"/>
    <Function name="entrained_density" help="The sum of ρ0 W over a solid particle's fluid neighbours, which scales the term in its pressure that depends on its own acceleration. It is 0 in a scheme without that term">
      density_sum
    </Function>

    <!-- In all that follows, i is of the fluid and j of a wall. -->
    <!-- To fluid at its sides or its back, the block of an opening is a smooth wall that stands still. -->
    <Function name="is_behind_opening"><![CDATA[is_opening_j > 0 and dot(r_ij, opening_normal_j) + opening_height_j < -0.7 * spacing]]></Function>
    <Function name="is_open">is_opening_j > 0 and not is_behind_opening()</Function>
    <Function name="is_pressed">has_own_pressure_j > 0 and not is_behind_opening()</Function>
    <Function name="shepard_weight">area_j > 0 and (is_hidden() or is_edge_on()) ? 0 : W_ij</Function>
    <Function name="hydrostatic" of="away">-rho0_i * dot(g - wall_acceleration_j, away)</Function>
    <!-- Where two fluids meet a wall, no mean pressure suits both. There each particle meets its own mirror image. -->
    <Function name="is_mixed">has_layers() and abs(density_sum_j / (rho0_i * (shepard_sum_j + back_shepard_sum_j) + 1e-20) - 1) > 0.01</Function>
    <Function name="is_mirrored">is_behind_opening() or is_mixed() or is_gas_i > 0</Function>
    <Function name="p_sum">
      is_pressed() ? 2 * p_j + dot(face_grad_p_j, r_ij)
                   : p_i + (is_mirrored() ? p_i + hydrostatic(r_ij) : p_j + (is_behind() ? back_excess_j : 0))
    </Function>
    <!-- What stands above the waterline is left out, so a wall carries the surface on as more fluid would. Suction, like
         depth, puts the waterline out of reach. With several fluids, what is above it may be another. -->
    <Function name="adhesion">2 * case.surface_tension / h</Function>
    <Function name="in_rows" of="pressure">pressure / (rho0_i * length(g - wall_acceleration_j) * spacing + 1e-20)</Function>
    <Function name="wetness" of="sum, away">
      has_layers() ? 1 : clamp(in_rows(max(sum - p_i, abs(p_i) + hydrostatic(away)) + adhesion()) + 0.5, 1 - near_air_i, 1)
    </Function>
    <!-- Near a free surface, where air could get in, a wall pushes, and pulls only as hard as surface tension can. -->
    <Function name="borne_by_wall" of="sum, away">is_pressed() ? sum : wetness(sum, away) * (sum > 0 ? sum : case.surface_tension > 0 ? max(sum, interior_i * sum - 2 * adhesion()) : interior_i * sum)</Function>

    <!-- Sums over what j stands for, which is itself or a plate's column: of V grad W, of the kernel's support, and of the
         gradient of pressure. -->
    <Function name="gradW" of="away">F(length(away)) * away</Function>
    <Function name="wall_gradW" of="away" help="The volume of solid particle j times the kernel gradient at particle i, for the separation `away`">
      own_volume() * gradW(away) + series(k, column_points, point_volume(k) * gradW(point(away, k)))
    </Function>
    <Function name="clearness">area_j > 0 ? 1 - opacity_j : 0</Function>
    <Function name="arranged_gradW">mix(wall_gradW(r_ij), m_j / rho0_j * gradW_ij, clearness())</Function>
    <Function name="wall_support">
      mix(own_volume() * support_of(r_ij) + series(k, column_points, point_volume(k) * support_of(point(r_ij, k))),
          m_j / rho0_j * support_of(r_ij), clearness())
    </Function>
    <!-- What a clear plate leaves to the fluid behind it, and to its own volume. -->
    <Function name="common_sum_at" of="away">clearness() * borne_by_wall(2 * common_p_i + hydrostatic(away), away)</Function>
    <Function name="point_sum" of="away">borne_by_wall(p_sum() + hydrostatic(away - r_ij), away) - common_sum_at(away)</Function>
    <Function name="wall_grad_p">
      corrected_alone((own_volume() * borne_by_wall(p_sum(), r_ij) + column_share() * m_j / rho0_j * common_sum_at(r_ij)) * gradW_ij
                      + series(k, column_points, point_volume(k) * point_sum(point(r_ij, k)) * gradW(point(r_ij, k))))
    </Function>
  </Variables>

  <Tools>
    <Tool name="wall_force" type="pairs" on="fluids" from="solids" before="forces">
      grad_p += wall_grad_p();
      kernel_support += wall_support();
      wall_fraction += wall_support();
      grad_C += arranged_gradW();
      wall_grad_C += is_open() ? 0 : wall_gradW(r_ij);
      near_opening += is_open() ? m_j * W_ij : 0;
    </Tool>

    <Tool name="wall_sums" type="pairs" on="solids" from="fluids" run="always" after="moved">
      let weight = swapped(shepard_weight());
      let carried = weight * (p_j + swapped(hydrostatic(r_ij)));
      let behind = swapped(area_j > 0 ? is_at_back() : is_hidden());
      shepard_sum += behind ? 0 : weight;
      pressure_sum += behind ? 0 : carried;
      back_shepard_sum += behind ? weight : 0;
      back_pressure_sum += behind ? carried : 0;
      density_sum += weight * rho0_j;
    </Tool>
    <Tool name="walls" type="each" on="solids" run="always" after="moved" help="Computes the pressure of the solid particles">p = per_weight(pressure_sum, shepard_sum);</Tool>
    <Tool name="backs" type="each" on="solids" run="always" after="moved" enabled="case.has_plates">
      p = shepard_sum > 0 ? p : per_weight(back_pressure_sum, back_shepard_sum);
      back_excess = per_weight(back_pressure_sum, back_shepard_sum) - p;
      wet_side = (shepard_sum > 0 ? 1 : 0) - (back_shepard_sum > 0 ? 1 : 0);
    </Tool>
    <Tool name="near_air" type="each" on="fluids" after="density">
      near_air = clamp((0.96 - min(least_support, kernel_support)) / 0.03, 0, 1);
    </Tool>
  </Tools>
</Preset>
