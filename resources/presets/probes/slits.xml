<!--
  A wall that moves away from another opens a slit, which water enters before particles do. As in bodies/gaps.xml, its
  pressure there solves Laplace's equation between the values at the edges, and acts where particles leave the faces
  unloaded. No motion depends on it, so it is found afresh for each sample, and only for the walls that are probed.
-->
<Preset>
  <Include file="parts/helpers.xml"/>
  <Variables>
    <Variable name="slit_pairs"/>
    <Variable name="slit_round"/>
    <!-- The largest change of slit_p in a round, over slit_p. -->
    <Variable name="slit_error"/>
    <!-- How much of the surface a particle stands for, as a vector that points out. -->
    <Field name="slit_facet" type="vec"/>
    <!-- Of the wall that it faces: the way to it, how far it is, and the sum of the weights of its particles. -->
    <Field name="slit_way" type="vec"/>
    <Field name="slit_width"/>
    <Field name="slit_weight"/>
    <!-- The sum of the weights of those that it touches. -->
    <Field name="sealed"/>
    <!-- The part of the kernel before the face that particles fill. -->
    <Field name="slit_fill"/>
    <Field name="slit_p"/>
    <Field name="slit_p_change"/>
    <Field name="slit_p_sum"/>
    <Field name="slit_p_weight"/>
    <!-- The force of the slit's water on the particle: over slit_weight, and as a part of `load`. -->
    <Field name="slit_push" type="vec"/>
    <Field name="slit_load" type="vec"/>

    <Function name="is_wall_face">inset > 0 and area + inverse_mass + is_opening == 0</Function>
    <Function name="is_moving_face">is_wall_face() and dot(arm, arm) > 0</Function>
    <Function name="slit_normal">normalize((is_flat() ? normal_j : -normal_i) + 1e-3 * normalize(r_ij))</Function>
    <Function name="pair_slit">dot(r_ij, slit_normal()) - thickness(inset_i, 0, normal_i) - thickness(inset_j, 0, normal_j)</Function>
    <Function name="across_walls"><![CDATA[
      particle.set_i != particle.set_j and is_moving_face() and swapped(is_wall_face())
          and dot(normal_i, slit_normal()) <= -0.5 * length(normal_i) and pair_slit() > -spacing and pair_slit() < 2 * spacing
        ? max(1 - length(flat_part(r_ij, slit_normal())) / spacing, 0) : 0
    ]]></Function>
    <!-- Walls that are under a twentieth of a spacing apart touch. -->
    <Function name="across_slit">across_walls() * clamp(20 * pair_slit() / spacing - 1, 0, 1)</Function>
    <Function name="to_face" of="way">thickness(inset_i, 0, normal_i) * way + r_ij</Function>
    <Function name="room_at" of="away">m_j / rho0_j * W(length(away))</Function>
    <Function name="slit_area">max(dot(slit_facet, normalize(slit_way)), 0)</Function>
    <!-- From 0 to 1, how wholly the slit is one that particles have not entered. -->
    <Function name="slit_dryness">
      min(2 * slit_area() / spacing^(case.dims - 1), 1) * min(2 * slit_weight, 1) * clamp(1 - 5 * slit_fill, 0, 1) * clamp(2.6 - 2 * slit_width / spacing, 0, 1)
    </Function>
    <!-- Two walls that both work out the force between them get the mean. -->
    <Function name="slit_action">(slit_weight_j > 0 ? 0.5 : 1) * across_slit() * slit_push_i</Function>
  </Variables>
  <Tools>
    <Tool name="slit_sums" type="pairs" on="these" from="solids" where="is_moving_face()" run="probes" enabled="case.has_motion">
      slit_facet += particle.set_i == particle.set_j and area_j == 0 ? m_i / rho0_i * clamp(9 - length(r_ij) / (0.15 * spacing), 0, 1) * over_square() * r_ij : 0;
      slit_weight += across_slit();
      sealed += across_walls() - across_slit();
      slit_way -= across_slit() * slit_normal();
      slit_width min= across_slit() > 0 ? pair_slit() : inf;
      slit_pairs += across_slit() > 0 ? 1 : 0;
    </Tool>
    <Tool name="in_slits" type="if" condition="slit_pairs > 0" run="probes" enabled="case.has_motion">
      <Tool name="slit_fill" type="pairs" on="these" from="fluids">
        let away = to_face(normalize(slit_way_i));
        slit_fill += room_at(away) * clamp(-dot(away, normalize(slit_way_i)) / (0.3 * spacing), 0, 1);
      </Tool>
      <Tool name="first_slit_p" type="each" on="these">slit_p = liquid_p(); slit_p_change = 0;</Tool>
      <Tool name="first_slit_round" type="set">slit_round = 0;</Tool>
      <Tool name="slit_pressure" type="while" condition="slit_round == 0 or (slit_error > 1e-3 and 300 > slit_round)">
        <Tool name="next_slit_round" type="set">slit_round += 1;</Tool>
        <Tool name="slit_mean" type="pairs" on="these" from="these" where="slit_weight > 0">
          // Nothing seeps away along a face that touches a wall.
          let weight = particle.set_i == particle.set_j and swapped(is_wall_face()) and (slit_weight_j > 0 or sealed_j == 0) ? W_ij : 0;
          slit_p_weight += weight;
          slit_p_sum += slit_p_j > 0 ? weight * max(slit_p_j + liquid_density * dot(g, r_ij), 0) : 0;
        </Tool>
        <Tool name="slit_step" type="each" on="these" where="slit_weight > 0">
          // The momentum grows with the rounds, as a wide slit needs.
          slit_p_change = slit_dryness() * ((slit_round - 1) / (slit_round + 5) * slit_p_change + per_weight(slit_p_sum, slit_p_weight) - slit_p);
          slit_p = mix(liquid_p(), slit_p + slit_p_change, slit_dryness());
          slit_error max= abs(slit_p_change) / (abs(slit_p) + 1e-20);
        </Tool>
      </Tool>
      <Tool name="slit_push" type="each" on="these">
        let unloaded = max(1 - 2 * slit_fill, 0) * clamp(4 - 2 * slit_width / spacing, 0, 1);
        slit_push = -max(slit_p + liquid_density * thickness(inset, 0, normal) * dot(g, normalize(slit_way)), 0) * slit_area()
            * unloaded * normalize(slit_way) / max(slit_weight, 0.9);
      </Tool>
      <Tool name="slit_load" type="pairs" on="these" from="solids">slit_load += slit_action() - swapped(slit_action());</Tool>
    </Tool>
    <Tool name="with_slits" type="each" on="these" run="probes" enabled="case.has_motion">load += slit_pairs > 0 ? slit_load : 0;</Tool>
  </Tools>
</Preset>
