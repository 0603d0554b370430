<!--
  A plate is thinner than the kernel, so the fluid on its two sides would meet. A particle over a plate knows which
  side it is on, and exchanges no friction or density with the other. Where the other side is dry or at another
  pressure, the plate screens that too, and the particle feels a thick wall in its place: a column of four points
  behind each particle of the plate. Elsewhere, and near a free edge, contact alone bears the load, which stirs up
  no current. In a case with no plate all this folds away.
-->
<Preset>
  <Variables>
    <Field name="area" value="cell.area"/>
    <Field name="side_sum" type="vec"/>
    <Field name="side" type="vec"/>
    <Field name="side_height"/>
    <Field name="seen_round"/>
    <!-- How much room there is behind the plate, how much of it is wet, and the sum of the pressures there. -->
    <Field name="behind"/>
    <Field name="behind_wet"/>
    <Field name="behind_p"/>
    <!-- From 0 in the open to 1 where a plate screens the particle wholly. -->
    <Field name="screen"/>
    <Function name="is_across">-0.3 > dot(side_i, side_j) and dot(r_ij, side_ij) > 0</Function>
    <!-- The volume at rest of a neighbour in the fluid: for friction and diffusion, and for pressure. -->
    <Function name="volume">is_across() ? 0 : m_j / rho0_j</Function>
    <Function name="solidity">(is_across() ? 1 - screen_i : 1) * (m_j / rho0_j)</Function>

    <!-- `away` leads from a particle of the wall, which has the normal `n`, to one of fluid. -->
    <Function name="towards" of="away, n">0 > dot(away, n) ? -n : n</Function>
    <Function name="layer" of="away, n, half, k">away + ((k + 0.5) * spacing - half) * towards(away, n)</Function>
    <Function name="slope" of="away">F(length(away)) * away</Function>
    <Function name="spread" of="away">F(length(away)) * dot(away, away)</Function>
    <Function name="column_slope" of="away, n, half">
      slope(layer(away, n, half, 0)) + slope(layer(away, n, half, 1)) + slope(layer(away, n, half, 2)) + slope(layer(away, n, half, 3))
    </Function>
    <Function name="column_spread" of="away, n, half">
      spread(layer(away, n, half, 0)) + spread(layer(away, n, half, 1)) + spread(layer(away, n, half, 2)) + spread(layer(away, n, half, 3))
    </Function>
    <Function name="blend" of="own, column, plate, part">plate > 0 ? mix(own, plate * spacing * column, part) : own</Function>

    <!-- V grad W of the wall's particle j and its column, and their part of the fullness. Then V grad W as the wall sees it. -->
    <Function name="wall_gradient" of="away, part">
      blend(m_j / rho0_j * slope(away), column_slope(away, normal_j, inset_j), area_j, part)
    </Function>
    <Function name="wall_fill">
      blend(m_j / rho0_j * spread(r_ij), column_spread(r_ij, normal_j, inset_j), area_j, screen_i) * (-1 / case.dims)
    </Function>
    <Function name="own_gradient" of="part">
      blend(m_i / rho0_i * slope(-r_ij), column_slope(-r_ij, normal_i, inset_i), area_i, part)
    </Function>
  </Variables>
  <Tools>
    <Tool name="sides" type="pairs" on="fluids" from="solids" run="always" after="moved" enabled="case.has_plates">
      let height = abs(dot(r_ij, normal_j));
      let is_over = area_j > 0 and (0.8 * spacing)^2 > dot(r_ij, r_ij) - height^2;
      side_sum += (is_over ? area_j : 0) * towards(r_ij, normal_j);
      side_height min= is_over ? height : inf;
      behind -= area_j * spacing * column_spread(r_ij, normal_j, inset_j);
    </Tool>
    <Tool name="side" type="each" on="fluids" run="always" after="moved" enabled="case.has_plates">
      side = normalize(side_sum);
    </Tool>
    <Tool name="edges" type="pairs" on="fluids" from="fluids" run="always" after="moved" enabled="case.has_plates">
      seen_round += dot(side_j, side_j) == 0 and dot(r_ij, side_i) > side_height_i ? m_j / rho0_j * W_ij : 0;
      let share = is_across() ? -m_j / rho0_j * spread(r_ij) : 0;
      behind_wet += share;
      behind_p += share * (p_j + rho0_j * dot(g, r_ij));
    </Tool>
    <Tool name="screen" type="each" on="fluids" run="always" after="moved" enabled="case.has_plates">
      let dryness = 3 - 5 * behind_wet / (behind + 1e-20);
      let contrast = 10 * abs(behind_p / (behind_wet + 1e-20) - p) / (abs(p) + 1e-20) - 1;
      screen = dot(side, side) * clamp(max(dryness, contrast), 0, 1) * max(1 - seen_round / 0.005, 0);
    </Tool>
  </Tools>
</Preset>
