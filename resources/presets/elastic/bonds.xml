<!-- The bonds between an elastic solid's nodes, and to its clamps. They are worked out once, before the first step. -->
<Preset>
  <Variables>
    <!-- A node has bonds to its nearest neighbours alone. Farther ones would lend one at the surface the lesser strain of those under it,
         and make a beam too soft. Where the surface runs across the lattice the nearest do that too, and a node there prefers those at its own depth.
         One that has too few, as at a tip, takes all. On a lattice, the bonds' second moment is about 1. -->
    <Variable name="support" value="(case.has_cut_cells > 0 ? 1.7 : 1.36) * spacing"/>
    <Function name="within" of="reach">clamp((reach - length(r_ij) / spacing) / 0.18, 0, 1)</Function>
    <Function name="unit_bond">m_j / density / (2 * spacing^(case.dims + 2))</Function>
    <Field name="near_moment" type="mat"/>
    <Field name="outwards" type="vec"/>
    <Field name="slant_sum"/>
    <Field name="reach"/>
    <!-- The way out, times how far the node prefers its own depth. -->
    <Field name="slant" type="vec"/>
    <Function name="level_with" of="way">max(1 - (dot(r_ij, way) / (0.9 * spacing))^2, 0)^2</Function>
    <Function name="weight_for" of="slant, reach">
      case.has_cut_cells == 0 ? 1
          : mix(within(reach), 0.1 * within(reach) + within(1.7) * level_with(normalize(slant)) / max(dot(r_ij, r_ij) / spacing^2, 1), length(slant))
    </Function>
    <Function name="bond">unit_bond() * weight_for(slant_i, reach_i)</Function>
    <Function name="bond_back">unit_bond() * weight_for(slant_j, reach_j)</Function>

    <!-- A node inside a clamp is not free, and goes with that. One beside it has a bond to its own mirror image in the clamp's face. -->
    <Field name="is_free" value="cell.holder > 0 and cell.inset == 0 ? 0 : 1"/>
    <Field name="holder" value="cell.holder"/>
    <Field name="to_image" type="vec" value="2 * max(cell.inset, 0.35 * spacing) * cell.normal"/>
    <Field name="first_moment" type="vec"/>
    <Field name="image_bond"/>
    <Function name="free_bond">is_free_i > 0 ? is_free_j * bond() : bond()</Function>

    <Field name="moment" type="mat"/>
    <Field name="bond_sum"/>
    <Field name="correction" type="mat"/>
    <!-- About the greatest force for each unit of volume, modulus and displacement. -->
    <Field name="gradient_gain"/>
    <Field name="gain_sum"/>
    <Field name="own_gain"/>
    <Field name="gain_of_others"/>
  </Variables>

  <Tools nodes="these">
    <Tool name="near_moment" type="pairs" on="these" from="these" run="setup" after="begin">
      near_moment += (is_free_i > 0 ? is_free_j : 1) * unit_bond() * within(1.36) * outer(r_ij, r_ij);
      outwards += unit_bond() * within(1.7) * spacing * r_ij;
    </Tool>
    <Tool name="slant_sum" type="pairs" on="these" from="these" run="setup" after="begin">
      let height = dot(r_ij, normalize(outwards_i));
      slant_sum += unit_bond() * within(1.36) * (dot(r_ij, r_ij) - height^2) * height / spacing;
    </Tool>
    <Tool name="reach" type="each" on="these" run="setup" after="begin">
      reach = det(2 * near_moment) > 0.15 ? 1.36 : 1.7;
      slant = holder > 0 ? 0 : clamp(slant_sum / 0.05 - 0.1, 0, 1) * clamp(length(outwards) / 0.2 - 1, 0, 1) * normalize(outwards);
    </Tool>
    <Tool name="moment" type="pairs" on="these" from="these" run="setup" after="begin">
      moment += free_bond() * outer(r_ij, r_ij);
      bond_sum += (bond() + bond_back()) / 2;
      first_moment += free_bond() * r_ij;
    </Tool>
    <Tool name="correction" type="each" on="these" run="setup" after="begin">
      // It balances the bonds on the other side.
      image_bond = dot(to_image, to_image) > 0 ? max(dot(first_moment, to_image), 0.2) / dot(to_image, to_image) : 0;
      let whole = moment + image_bond * outer(to_image, to_image);
      // The bonds of a node at a sharp tip may lie in one plane.
      correction = inverse(whole + mat(det(whole) > 0.01^case.dims ? 0 : 0.05));
      bond_sum += 2 * image_bond;
      model.node_held = min(holder, 1);
    </Tool>

    <!-- Gershgorin's bound, of which a lattice reaches one part in as many as there are axes. -->
    <Tool name="gain_sum" type="pairs" on="these" from="these" run="setup" after="begin">
      gain_sum += free_bond() * length(correction_i * r_ij);
    </Tool>
    <Tool name="own_gain" type="each" on="these" run="setup" after="begin">
      let of_itself = length(correction * (first_moment - 2 * image_bond * to_image));
      own_gain = gain_sum + of_itself;
      gradient_gain = of_itself * own_gain;
    </Tool>
    <Tool name="gain_of_others" type="pairs" on="these" from="these" run="setup" after="begin">
      gain_of_others += is_free_j * bond_back() * length(correction_j * r_ij) * own_gain_j;
    </Tool>
    <Tool name="gradient_gain" type="each" on="these" run="setup" after="begin">
      gradient_gain = 1.1 * is_free * (gradient_gain + gain_of_others) / case.dims;
    </Tool>
  </Tools>
</Preset>
