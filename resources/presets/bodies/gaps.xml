<!--
  Water gets into a gap between a body and another solid long before particles do. Its pressure there solves Laplace's
  equation along the gap (Darcy's law), between the values at the gap's edges, and acts on that part of the body's face
  which particles leave unloaded. This is Sphlume's own.

  The water at the edges does not pay for the work that this does. A pulse from a drop that is pinched between two bodies
  would be multiplied by the gap's area, and make a pile of them boil. So gaps get no more than the recent mean of the
  pressure. Only a body that lies still on a wall, and so has no work done on it, gets all at once.
-->
<Preset>
  <Variables>
    <!-- Of an outermost particle of a body: how much of the surface it stands for, as a vector that points out. -->
    <Field name="facet" type="vec"/>
    <!-- Of the solid that it faces: the way to it, how far it is, and the sum of the weights of its particles. -->
    <Field name="facing_sum" type="vec"/>
    <Field name="gap_way" type="vec"/>
    <Field name="gap_width"/>
    <Field name="facing_weight"/>
    <!-- From 0 to 1, how wholly the gap is one that particles cannot enter; and the part of the kernel that they fill in it. -->
    <Field name="narrowness"/>
    <Field name="gap_fill"/>
    <!-- The same for particles that the gap has closed on. They take up no room, but still load the face. -->
    <Field name="crushed_fill"/>
    <!-- The highest speed at which any of the body's gaps has lately opened or closed. Each particle hands it on. -->
    <Field name="gap_speed"/>
    <Field name="gap_speed_nearby"/>
    <!-- The particle's pressure: in the mean, and as far as it can feed a gap. -->
    <Field name="mean_p"/>
    <Field name="feed_p"/>
    <Field name="gap_p"/>
    <Field name="gap_p_change"/>
    <Field name="gap_p_sum"/>
    <Field name="gap_p_weight"/>
    <Field name="seepage_sum"/>
    <Field name="body_size"/>
    <!-- The force of the gap's water on the particle, over facing_weight. -->
    <Field name="gap_push" type="vec"/>
    <Field name="gap_force" type="vec"/>

    <!-- How much of a change of gap_p carries over to the next step, which speeds up the iteration. -->
    <Function name="gap_momentum">max(1 - 4 * h / body_size, 0)</Function>
    <Function name="flow_speed">c0 / 10</Function>
    <!-- The part of the past that a step forgets. A pulse is over when sound has crossed the body a few times, and this
         remembers for twenty. -->
    <Function name="fading">min(dt * c0 / (20 * body_size), 1)</Function>
    <!-- A contact that takes up the flow's stagnation pressure gives way at less than this speed. -->
    <Function name="lies_still"><![CDATA[gap_speed < 0.005 * flow_speed()]]></Function>

    <Function name="gap_normal">normalize(face(normal_j, area_j, r_ij) - (is_flat() ? 0 : face(normal_i, area_i, -r_ij)) + 1e-3 * normalize(r_ij))</Function>
    <Function name="pair_gap">dot(r_ij, gap_normal()) - thickness(inset_i, area_i, normal_i) - thickness(inset_j, area_j, normal_j)</Function>
    <!-- A pile would shake itself loose, so no gap between two bodies counts as still. -->
    <Function name="pair_gap_speed">inverse_mass_j > 0 ? flow_speed() : abs(dot(u_ij, gap_normal()))</Function>
    <Function name="facing"><![CDATA[
      particle.set_i != particle.set_j and is_outer(inset_i, area_i) and is_outer(inset_j, area_j) and is_opening_j == 0
          and pair_gap() > -spacing and pair_gap() < 2 * spacing
        ? max(1 - length(flat_part(r_ij, gap_normal())) / spacing, 0) : 0
    ]]></Function>
    <!-- Two bodies each work out the force between them, and get the mean. -->
    <Function name="gap_action">(inverse_mass_i * inverse_mass_j > 0 ? 0.5 : 1) * facing() * gap_push_i</Function>
  </Variables>
  <Tools>
    <Tool name="first_feed" type="each" on="these" run="setup" after="walls">feed_p = liquid_p();</Tool>
    <Tool name="in_gaps" type="if" condition="nearby_pairs + earlier_nearby_pairs > 0" run="always" after="walls">
      <Tool name="gap_sums" type="pairs" on="these" from="solids"><![CDATA[
        let is_own = particle.set_i == particle.set_j;
        facet += is_own and area_j == 0 ? m_i / rho0_i * clamp(9 - length(r_ij) / (0.15 * spacing), 0, 1) * over_square() * r_ij : 0;
        facing_weight += facing();
        facing_sum -= facing() * gap_normal();
        gap_width min= facing() > 0 ? pair_gap() : inf;
        gap_speed_nearby max= is_own ? gap_speed_j : facing() > 0 ? pair_gap_speed() : 0;

        // The far face of a thin body is no edge of the gap.
        let own_weight = is_outer(inset_j, area_j) and (area_j > 0 or -dot(normal_j, gap_way_i) < 0.5) ? W_ij : 0;
        // The gaps of other bodies lead on, to one that no particle of fluid touches.
        let weight = is_own ? own_weight : narrowness_j * W_ij;
        let known = mix(feed_p_j, gap_p_j, narrowness_j);
        gap_p_weight += weight;
        let carried = known > 0 ? max(known + liquid_density * dot(g, r_ij), 0) : known;
        gap_p_sum += weight * carried;
        seepage_sum += weight * narrowness_j * (feed_p_i - carried);
        gap_force += gap_action() - swapped(gap_action());
      ]]></Tool>
      <Tool name="gap_fill" type="pairs" on="these" from="fluids">
        let to_face = thickness(inset_i, area_i, normal_i) * gap_way_i + r_ij;
        let fill = m_j / rho0_j * W(length(to_face));
        let depth = -dot(to_face, gap_way_i) / (0.3 * spacing);
        gap_fill += fill * clamp(depth, 0, 1);
        crushed_fill += swapped(is_pinched()) ? fill * (clamp(depth + 2, 0, 1) - clamp(depth, 0, 1)) : 0;
      </Tool>
      <Tool name="feed_pressure" type="each" on="these">
        gap_speed = max(gap_speed, gap_speed_nearby) * (1 - fading());
        mean_p = iter > 0 ? mix(mean_p, liquid_p(), fading()) : liquid_p();
        feed_p = lies_still() ? liquid_p() : clamp(liquid_p(), min(mean_p, 0), max(mean_p, 0));
      </Tool>
      <Tool name="gap_pressure" type="each" on="these">
        gap_way = normalize(facing_sum);
        let outlook = area > 0 ? area * abs(dot(normal, gap_way)) : max(dot(facet, gap_way), 0);
        let exposure = min(2 * outlook / spacing^(case.dims - 1), 1) * min(2 * facing_weight, 1);
        narrowness = exposure * clamp(2.6 - 2 * gap_width / spacing, 0, 1) * clamp(1 - 5 * gap_fill, 0, 1);
        let found = per_weight(gap_p_sum, gap_p_weight);
        seepage_p = min(1 - narrowness + 5 * crushed_fill, 1) * per_weight(seepage_sum, gap_p_weight);
        gap_p_change = narrowness * (gap_momentum() * gap_p_change + found - gap_p);
        gap_p = mix(feed_p, gap_p + gap_p_change, narrowness);
        let unloaded = (max(1 - 2 * gap_fill, 0) - 2 * crushed_fill) * clamp(4 - 2 * gap_width / spacing, 0, 1);
        gap_push = -(gap_p + (gap_p > 0 ? liquid_density * thickness(inset, area, normal) * dot(g, gap_way) : 0)) * outlook * unloaded * gap_way / max(facing_weight, 0.9);
      </Tool>
      <!-- One round with no solid nearby clears the forces. -->
      <Tool name="earlier_nearby_pairs" type="set">earlier_nearby_pairs = nearby_pairs;</Tool>
    </Tool>
    <Tool name="gap_load" type="pairs" on="these" from="solids" run="probes" after="moved">load += gap_action();</Tool>
    <Tool name="gap_reaction" type="pairs" on="solids" from="these" run="probes" after="moved">load -= swapped(gap_action());</Tool>
  </Tools>
</Preset>
