<!--
  Who is whose child. A particle that enters the margin of a finer level bears children, and one that leaves it loses
  them. As the flow draws families out, children go over to nearer parents (Lloyd 1982), and to lighter ones. A family that is
  torn or too heavy is halved, and one that is too light is shared out. All do so at once, since that takes a sort.
-->
<Preset>
  <Variables>
    <!-- The room of a mass over that of a whole parent. -->
    <Function name="fullness" of="mass, pitch">bulk_of(mass / rho0) / pitch^case.dims</Function>
    <Function name="swelling">bulk_of(1)^(1 / case.dims)</Function>

    <!-- The direction in which a parent's children are most spread out, times their standard deviation along it. -->
    <Field name="offset_square" type="mat"/>
    <Field name="children_square" type="mat" finer="offset_square"/>
    <Field name="spread" type="vec"/>
    <Function name="needs_halving" of="readiness">
      length(spread) > mix(0.5, 0.45, readiness) * spacing * swelling() or fullness(m, spacing) > mix(1.9, 1.45, readiness)
    </Function>
    <Field name="is_halved"/>
    <!-- The steps since the last regrouping, and how many must pass unless the margin is running short of children. -->
    <Variable name="waiting"/>
    <Variable name="patience" value="8"/>
    <Variable name="disorder"/>
    <!-- 1 more than the id of the particle that takes half its children. -->
    <Field name="twin" type="long"/>
    <!-- From the nearest wall. Its square is the part of the children's pattern that has no room that way. -->
    <Field name="flattening" type="vec"/>

    <Variable name="is_regrouping" coarser="regrouping"/>
    <Field name="siblings" coarser="children_to_bear"/>
    <Field name="parent_twin" type="long" coarser="twin"/>
    <Field name="parent_spread" type="vec" coarser="spread"/>
    <Field name="parent_flattening" type="vec" coarser="flattening"/>
    <!-- At the start of the parent's step. -->
    <Function name="from_parent">coarser_dt * (parent_u - coarser_dt / 2 * parent_dudt) - way_to_parent</Function>

    <!-- Children are born on a ring, or in 3D on two. Four of them make a square, and eight a cube. -->
    <Function name="ring_size" of="upper">case.dims == 2 ? siblings : floor((siblings + 1 - upper) / 2)</Function>

    <!-- Parents may stand in strings or in a skin, and their children then overlap. So at first those push each other apart,
         and move from where they crowd, without being given any speed. -->
    <Field name="youth"/>

    <!-- A child's choice of a parent. Sums over pairs are of reals, so an id is passed in two parts. -->
    <Field name="may_change"/>
    <Field name="own_offset" type="vec"/>
    <Field name="family_size"/>
    <Field name="label_high"/>
    <Field name="label_low"/>
    <Field name="cost_to_beat"/>
    <Field name="best_cost"/>
    <Field name="most_high"/>
    <Field name="least_high"/>
    <Field name="chosen_low"/>
    <Field name="whole_low" type="long"/>
    <Function name="is_light" of="size">0.55 > size</Function>
    <Function name="cost" of="offset, size">dot(offset, offset) / (2 * spacing * swelling())^2 + size</Function>
    <Function name="label_order">label_high_ij * 8388608 + label_low_ij</Function>
    <Function name="is_candidate"><![CDATA[
      may_change_j > 0 and particle.set_i == particle.set_j and label_order() != 0 and V_seen() > 0
          and (not is_light(family_size_j) or family_size_j + 1e-3 * sign(label_order()) > family_size_i)
    ]]></Function>
    <Function name="pair_cost">
      is_candidate() ? cost(own_offset_j + r_ij, is_light(family_size_j) ? 1 : family_size_j + 0.5^(case.dims + 1)) : inf
    </Function>
    <Function name="is_best">best_cost_i + 1e-4 > pair_cost()</Function>
  </Variables>

  <Tools>
    <Tool name="survey" type="each" on="fluids" before="parents" enabled="has_finer()">
      beyond_finer = case.beyond(r, case.level + 1);
      finer_weight = has_children * weight_at(beyond_finer);
      flattening = sqrt(1 - clamp((least_gap + clearance) / (0.5 * spacing), 0, 1)) * normalize(wall_grad_C);
    </Tool>
    <Tool name="spread" type="each" on="fluids" before="adopt_mass" enabled="has_finer()">
      let square = (children_square - outer(way_to_children, way_to_children)) / spacing^2;
      let axis = normalize(square * square * square * square * (vec(1) + 0.73 * case.vertical) * 1e4);
      spread = regrouping > 0 ? 0 : spacing * sqrt(max(dot(axis, square * axis), 0)) * axis;
    </Tool>
    <Tool name="disorder" type="each" on="fluids" before="children" enabled="has_finer()">
      let can_wait = beyond_finer > margin + 2 or needs_halving(0);
      disorder max= has_children > 0 ? (can_wait ? 1 : 0) : margin - 0.75 > beyond_finer ? patience : 0;
    </Tool>
    <Tool name="next_regrouping" type="set" before="children" enabled="has_finer()">
      waiting = regrouping > 0 ? 1 : waiting + 1;
      regrouping = waiting * disorder >= patience ? 1 : 0;
    </Tool>
    <Tool name="spread_out" type="each" on="fluids" before="drift" enabled="has_coarser()">
      dr += short_of_walls(youth * (0.15 * overlap - 0.1 * interior * h^2 * grad_C));
      youth *= 0.97;
    </Tool>
    <Tool name="offset_square" type="each" on="fluids" after="follow_parent" enabled="has_coarser()">
      offset_square = outer(way_to_parent, way_to_parent);
    </Tool>

    <Tool name="regroup_children" type="if" condition="is_regrouping > 0" after="begin" enabled="has_coarser()">
      <Tool name="coarser" type="coarser" link="parent" number="birth_number"/>
      <Tool name="place_children" type="each" on="fluids" where="birth_number > 0">
        let k = birth_number - 1;
        let upper = case.dims == 2 ? 0 : k % 2;
        let angle = 2 * pi * ((case.dims == 2 ? k : (k - upper) / 2) + 0.5) / ring_size(upper);
        let radius = ring_size(upper) > 1 ? sqrt(ring_size(upper) / 8) : 0;
        let pattern = case.dims == 3 and siblings > 1 ? (upper - 0.5) * case.vertical : vec(0);
        pattern.x += radius * cos(angle);
        pattern.y += radius * sin(angle);
        let offset = spacing * swelling() * (pattern - dot(pattern, parent_flattening) * parent_flattening);
        let move = offset - from_parent();
        r += move;
        way_to_parent -= move;
        m = parent_m / siblings;
        u = parent_u + parent_slope_u * offset - coarser_dt * parent_dudt;
        p = parent_p + dot(parent_slope_p, offset);
        rho = parent_rho_at(offset) - coarser_dt * of_coarser(parent_drhodt);
        rho_recent = of_coarser(parent_rho_recent);
        lead = dt / 2 * parent_dudt;
        interior = parent_interior;
        youth = 1;
        firmness = parent_firmness;
      </Tool>
      <Tool name="offer" type="each" on="fluids">
        particle.remove = 1 - has_parent;
        may_change = birth_number == 0 and parent_twin == 0 ? 1 : 0;
        own_offset = from_parent() - parent_slack;
        family_size = fullness(parent_m, 2 * spacing);
        label_low = parent % 8388608;
        label_high = (parent - parent % 8388608) / 8388608;
        // If all that gain by it went at once, many would have to come back. Still water is better left as it is.
        let is_shared_out = is_light(family_size) and parent_firmness > 0;
        let has_turn = may_change > 0 and (is_shared_out or (id * id + id * iter) % 251 % 2 == 0);
        cost_to_beat = not has_turn ? 0 : is_shared_out ? 1.7 : cost(own_offset, family_size - 0.5^(case.dims + 1)) - (1 - parent_firmness);
      </Tool>
      <Tool name="best_parent" type="pairs" on="fluids" from="fluids" where="cost_to_beat > 0">best_cost min= pair_cost();</Tool>
      <Tool name="best_label" type="pairs" on="fluids" from="fluids" where="cost_to_beat > best_cost">
        most_high max= is_best() ? label_high_j : -inf;
        least_high min= is_best() ? label_high_j : inf;
        chosen_low max= is_best() ? label_low_j : -inf;
      </Tool>
      <Tool name="change_parent" type="each" on="fluids">
        let changes = cost_to_beat > best_cost and most_high == least_high;
        let is_of_twin = parent_twin > 0 and dot(own_offset, parent_spread) > 0;
        let former = parent;
        whole_low = changes ? chosen_low : 0;
        parent = changes ? most_high : 0;
        parent = changes ? parent * 8388608 + whole_low : is_of_twin ? parent_twin : former;
        is_new_to_parent = changes or is_of_twin ? 1 : 0;
      </Tool>
    </Tool>
    <Anchor name="births" after="begin"/>
    <Tool name="settled" type="each" on="fluids" after="begin" enabled="has_coarser()">
      birth_number = 0;
      is_new_to_parent = is_regrouping > 0 or coarser_dt > 1.001 * step.time_left ? is_new_to_parent : 0;
    </Tool>
    <Tool name="regroup_parents" type="if" condition="regrouping > 0" after="begin" enabled="has_finer()">
      <Tool name="choose_parents" type="each" on="fluids">
        // One that has just been born has not been surveyed.
        beyond_finer = case.beyond(r, case.level + 1);
        let is_parent = margin + 0.5 * has_children > beyond_finer;
        children_to_bear = is_parent and has_children == 0 ? max(round(2^case.dims * fullness(m, spacing)), 1) : 0;
        is_halved = is_parent and has_children > 0 and needs_halving(firmness) ? 1 : 0;
        m /= 1 + is_halved;
        has_children = is_parent ? 1 : 0;
        twin = 0;
      </Tool>
      <Tool name="twins" type="emit" on="fluids" into="fluids" where="is_halved" clones="true" tells="twin"/>
    </Tool>
    <Tool name="regrouped" type="set" before="time_step" enabled="has_coarser()">is_regrouping = 0;</Tool>
  </Tools>
</Preset>
