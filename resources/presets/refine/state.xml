<!--
  The state of the flow between two levels. The coarser takes its step first, and the finer then catches up. Whichever
  follows the other does so firmly where the water moves: children have their parent's rates, and at the end its state,
  carried to their places by its gradients; parents have the mean of their children.

  Water at rest would be stirred by that. Each level's particles are in balance only in an arrangement of their own, and
  with an excess of pressure in their own top rows. So there they keep to their own equations, and are only nudged.
  Their velocities are nudged towards each other, as by a friction between them. If one level alone gave way, it would pump energy in.
-->
<Preset>
  <Variables>
    <!-- The part of a difference that nudging takes away in a step of the parents. -->
    <Variable name="nudging" value="0.06"/>
    <!-- Of a parent that follows: the change in its children's velocity that is the reaction to its own nudge. -->
    <Field name="nudge_reaction" type="vec"/>
    <Field name="parent_nudge_reaction" type="vec" coarser="nudge_reaction"/>
    <!-- In parents' spacings: how far one may be from its children's centre of mass at rest, without being moved; and how far within the finer
         level it has no bearing on the edge, and follows firmly at any speed. Each level's particles are packed, and then settle,
         in a way of their own, and a parent that is held back from that drives a current. -->
    <Variable name="dead_band" value="0.75 * support / spacing"/>
    <Variable name="far_within" value="5"/>
    <!-- Of a parent: from 0 to 1, how clearly it has moved with more than the jostling of still water. That fades slowly, so a wave's
         moments of rest change nothing, and particles have time to find their own balance. -->
    <Field name="firmness"/>
    <Field name="parent_firmness" coarser="firmness"/>
    <Function name="fading_time">100 * h / top_speed()</Function>

    <!-- Of a parent: the gradients that fit its neighbours best. -->
    <Field name="slope_basis" type="mat"/>
    <Field name="slope_sum_u" type="mat"/>
    <Field name="slope_sum_p" type="vec"/>
    <Field name="slope_u" type="mat"/>
    <Field name="slope_p" type="vec"/>
    <Function name="is_near_edge">beyond_finer > -far_within - 1.5 and margin + 3 > beyond_finer</Function>
    <Function name="slope_weight">phase_i == phase_j ? -V_seen() * F_ij : 0</Function>
    <!-- The neighbours may lie on one line. -->
    <Function name="slope_inverse">unbiased_inverse(slope_basis, 0.03)</Function>
    <!-- The way to its children's centre of mass that is within the dead band; and the move that they owe for the rest. -->
    <Field name="slack" type="vec"/>
    <Field name="children_lag" type="vec"/>

    <!-- Of a child. Places and states are those at the end of the parent's step. -->
    <Field name="has_parent" coarser="has_children"/>
    <Field name="way_to_parent" type="vec" coarser="r"/>
    <Field name="parent_lag" type="vec" coarser="children_lag"/>
    <Field name="parent_slack" type="vec" coarser="slack"/>
    <Field name="parent_m" coarser="m"/>
    <Field name="parent_u" type="vec" coarser="u"/>
    <Field name="parent_slope_u" type="mat" coarser="slope_u"/>
    <Field name="parent_p" coarser="p"/>
    <Field name="parent_slope_p" type="vec" coarser="slope_p"/>
    <Field name="parent_rho" coarser="rho"/>
    <Field name="parent_rho_recent" coarser="rho_recent"/>
    <Field name="parent_convergence" coarser="convergence"/>
    <Field name="parent_aeration" coarser="aeration"/>
    <Field name="parent_bubbles" coarser="bubbles"/>
    <Field name="parent_dudt" type="vec" coarser="dudt"/>
    <Field name="parent_drhodt" coarser="drhodt"/>
    <Field name="parent_grad_p" type="vec" coarser="grad_p"/>
    <Field name="parent_support" coarser="kernel_support"/>
    <Field name="parent_interior" coarser="interior"/>
    <!-- From 0 to 1, how far its parent leads. One whose kernel the level's end cuts always follows firmly. -->
    <Function name="parent_weight">has_parent * (1 - own_weight)</Function>
    <!-- The levels' sound speeds may be a step apart, and it is the pressure that they share. -->
    <Variable name="coarser_gain" value="1" coarser="gain"/>
    <Function name="of_coarser" of="excess">(adaptive > 0 ? (coarser_gain / gain)^2 : 1) * excess</Function>
    <Function name="of_finer" of="excess">(adaptive > 0 and finer_gain > 0 ? (finer_gain / gain)^2 : 1) * excess</Function>
    <Function name="parent_rho_at" of="offset">rho0 + of_coarser(parent_rho - rho0) + dot(parent_slope_p, offset) / sound_of()^2</Function>

    <!-- Of a parent again. -->
    <Field name="children_m" finer="m"/>
    <Field name="way_to_children" type="vec" finer="r"/>
    <Field name="children_u" type="vec" finer="u"/>
    <Field name="children_p" finer="p"/>
    <Field name="children_rho" finer="rho"/>
    <Field name="children_rho_recent" finer="rho_recent"/>
    <Field name="children_convergence" finer="convergence"/>
    <Field name="children_solid" finer="solid_fraction"/>
    <Field name="is_new_to_parent"/>
    <Field name="new_children" finer="is_new_to_parent"/>
    <Field name="first_mass"/>
    <Function name="has_other_children">children_m > 0 and (new_children > 0 or abs(children_m - m) > 1e-3 * m)</Function>
    <Function name="grip">max(clamp((-beyond_finer - far_within) / 1.5, 0, 1), firmness)</Function>
    <Function name="children_hold">finer_weight * grip()</Function>
  </Variables>

  <Tools>
    <Tool name="slope_sums" type="pairs" on="fluids" from="fluids" where="is_near_edge()" before="flow" enabled="has_finer()">
      slope_basis += slope_weight() * outer(r_ij, r_ij);
      slope_sum_u += slope_weight() * outer(u_ij, r_ij);
      slope_sum_p += slope_weight() * p_ij * r_ij;
    </Tool>
    <Tool name="slopes" type="each" on="fluids" after="density" enabled="has_finer()">
      slope_u = slope_sum_u * slope_inverse();
      slope_p = slope_inverse() * slope_sum_p;
    </Tool>

    <!-- The end of the level is no free surface. It is ragged, and may be 1.25 of the parents' spacings short of the margin's. -->
    <Tool name="parent_forces" type="each" on="fluids" before="limits" enabled="has_coarser()">
      let truncation = has_parent * clamp((case.beyond(r, case.level) - margin + support / (2 * spacing) + 1.25) / 0.75, 0, 1);
      kernel_support = mix(kernel_support, max(kernel_support, parent_support), truncation);
      grad_C *= 1 - truncation;
      follow_weight = max(truncation, parent_weight() * parent_firmness);
      grad_p = mix(grad_p, parent_grad_p, follow_weight);
      dudt = mix(dudt, parent_dudt, follow_weight);
    </Tool>
    <Tool name="parent_flow" type="each" on="fluids" before="drift" enabled="has_coarser()">
      drhodt = mix(drhodt, of_coarser(parent_drhodt), follow_weight);
      convergence = mix(convergence, parent_convergence, follow_weight);
      dr += short_of_walls(parent_lag);
      parent_lag = 0;
    </Tool>
    <Tool name="way_to_parent" type="each" on="fluids" after="drift" enabled="has_coarser()">way_to_parent -= dt * (u - lead) + dr;</Tool>

    <!-- The levels have to agree on the stress at an edge, or the difference is a force from nowhere. So the eddy viscosity
         comes down to the finer level's on the way there, where the parents alone lead and keep their momentum. -->
    <Tool name="filter" type="each" on="fluids" before="flow" enabled="has_finer()">
      filter_ratio = mix(0.5, 1, clamp((beyond_finer - blending) / (nesting - blending), 0, 1));
    </Tool>

    <Tool name="firmness" type="each" on="fluids" before="parents" enabled="has_finer()">
      firmness = clamp(max(length(u) / (0.015 * top_speed()) - 1, firmness - dt / fading_time()), 0, 1);
    </Tool>
    <Tool name="follow_children" type="each" on="fluids" where="children_m > 0" before="children" enabled="has_finer()">
      let slip = u - (children_u - slope_u * way_to_children);
      nudge_reaction = nudging * finer_weight * (1 - grip()) * slip;
      u -= mix(nudging, 1, children_hold()) * slip;
      let share = mix(nudging * finer_weight * interior, 1, children_hold());
      let excess = -dot(slope_p, way_to_children);
      p = mix(p, children_p + excess, share);
      rho = mix(rho, rho0 + of_finer(children_rho - rho0) + excess / sound_of()^2, share);
      rho_recent = mix(rho_recent, of_finer(children_rho_recent), share);
      convergence = mix(convergence, children_convergence, share);
    </Tool>
    <!-- A parent that gains or loses a child moves as the centre of mass does, so its neighbours hardly notice. -->
    <Tool name="adopt_mass" type="each" on="fluids" before="children" enabled="has_finer()">
      let leap = has_other_children() ? way_to_children - slack : 0;
      let apart = way_to_children - leap;
      // Slack is taken up at a few times the speed of the water. All at once it sets off a bang, and more slowly it lets the levels slip.
      let too_far = apart - at_most(apart, max((1 - firmness) * dead_band * spacing, length(slack) - 3 * dt * length(u)));
      let move = leap + finer_weight * too_far;
      r += move;
      way_to_parent -= move;
      slack = apart - too_far;
      children_lag = (finer_weight - 1) * too_far;
      m = has_other_children() ? children_m : m;
      particle.remove = has_children > 0 and children_m == 0 ? 1 : 0;
    </Tool>
    <Tool name="follow_parent" type="each" on="fluids" after="children" enabled="has_coarser()">
      u = mix(u, parent_u - parent_slope_u * way_to_parent, is_last_step() ? mix(nudging * parent_weight(), 1, follow_weight) : 0);
      u += is_last_step() ? has_parent * parent_nudge_reaction : 0;
      let share = is_last_step() ? mix(nudging * parent_weight() * parent_interior, 1, follow_weight) : 0;
      p = mix(p, parent_p - dot(parent_slope_p, way_to_parent), share);
      rho = mix(rho, parent_rho_at(-way_to_parent), share);
      rho_recent = mix(rho_recent, of_coarser(parent_rho_recent), share);
      aeration = mix(aeration, parent_aeration, share);
      bubbles = mix(bubbles, parent_bubbles, share);
      particle.remove = 1 - has_parent;
    </Tool>
    <Tool name="ceded" type="each" on="fluids" after="children">ceded = 1 - own_weight + finer_weight;</Tool>

    <!-- A level is filled past its margin, so that all of that is packed. Parents are packed after they have their children's
         masses, with the room that those take up among pores. -->
    <Tool name="first_adoption" type="each" on="fluids" where="has_children > 0" run="setup" after="first_finer" enabled="has_finer()">
      r += way_to_children;
      first_mass = children_m;
      m = children_m / (1 - children_solid);
      u = children_u;
      p = children_p;
      rho = children_m > 0 ? children_rho : rho;
      particle.remove = children_m == 0 ? 1 : 0;
    </Tool>
    <Tool name="first_mass" type="each" on="fluids" where="has_children > 0" run="setup" after="end" enabled="has_finer()">m = first_mass;</Tool>
    <Tool name="first_ceded" type="each" on="fluids" run="setup" after="end">ceded = 1 - own_weight + finer_weight;</Tool>
    <Tool name="first_orphans" type="each" on="fluids" run="setup" after="end" enabled="has_coarser()">particle.remove = 1 - has_parent;</Tool>
  </Tools>
</Preset>
