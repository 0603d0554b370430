<!--
  Total Lagrangian SPH (Bonet and Lok 1999). Nodes keep the places where they were written, so `r` and their neighbours never change.
  A node's gradient is the best fit to its bonds, and the forces are the derivatives of the sum of all nodes' energies. So momentum
  and angular momentum are kept, and a uniform stretch is exact.

  The nodes are half a step behind the fluid. They go from the middle of its last step to the middle of this one, under the load at its start.
-->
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
    <!-- What the fit leaves of a bond's stretch is held by this stiffness, against hourglass modes (Ganzenmueller 2015).
         It also gives each cell about the energy of its own bending, which the value at its middle lacks. -->
    <Variable name="hourglass" value="young / 3"/>

    <!-- A node inside a clamp is not free, and goes with that. One beside it has a bond to its own mirror image in the clamp's face. -->
    <Field name="is_free" value="cell.holder > 0 and cell.inset == 0 ? 0 : 1"/>
    <Field name="holder" value="cell.holder"/>
    <Field name="to_image" type="vec" value="2 * max(cell.inset, 0.35 * spacing) * cell.normal"/>
    <Field name="first_moment" type="vec"/>
    <Field name="image_bond"/>
    <Function name="free_bond">is_free_i > 0 ? is_free_j * bond() : bond()</Function>
    <!-- The displacement of the clamp there, and its velocity. -->
    <Field name="hold" type="vec"/>
    <Field name="hold_velocity" type="vec"/>

    <Field name="moment" type="mat"/>
    <Field name="bond_sum"/>
    <Field name="correction" type="mat"/>
    <!-- About the greatest force for each unit of volume, modulus and displacement. -->
    <Field name="gradient_gain"/>
    <Field name="gain_sum"/>
    <Field name="own_gain"/>
    <Field name="gain_of_others"/>

    <!-- The displacement is in two parts, of which the coarse one is a whole number of grains. So short moves add up, and
         differences keep their digits however far the solid has gone. -->
    <Variable name="grain" value="2^floor(log(spacing / 256) / log(2))"/>
    <Field name="coarse" type="vec"/>
    <Field name="fine" type="vec"/>
    <!-- Forces are taken a little past the middle of a step, which damps motion on the scale of the nodes. -->
    <Function name="lookahead">0.6 * substep</Function>
    <Field name="fine_ahead" type="vec"/>
    <Field name="gradient_sum" type="mat"/>
    <Field name="weighted_stress" type="mat"/>
    <Field name="inner_force" type="vec"/>
    <Field name="first_u" type="vec"/>
    <!-- The misfit is taken before anything is added to it, as a stiff solid's stress would be lost in the digits of its turn. -->
    <Function name="tension" of="weighted, H">weighted * r_ij + hourglass * ((coarse_ij - H * r_ij) + fine_ahead_ij)</Function>
    <Function name="image_stretch">2 * (hold + lookahead() * hold_velocity - coarse - fine_ahead)</Function>

    <Function name="interval">(model.dt_before + dt) / 2</Function>
    <Variable name="longest_substep"/>
    <Variable name="substeps"/>
    <Variable name="substep"/>
    <!-- How much stiffer than at rest the law is against swelling. -->
    <Function name="stiffening" of="H">
      magnitude(piola(H + 0.01 * (mat(1) + H)) - piola(H)) / (0.01 * magnitude(mat(1) + H) * (case.dims * lambda + 2 * mu))
    </Function>
    <Function name="magnitude" of="A">sqrt(trace(transpose(A) * A))</Function>
    <!-- Of the quickest vibration that a node can take part in. -->
    <Function name="frequency">
      sqrt((max(stiffening(model.node_gradient), 1) * (lambda + 2 * mu) * gradient_gain
            + 4 * hourglass * bond_sum) / density)
    </Function>

    <Variable name="inverted"/>
    <Variable name="inverted_sum" type="vec"/>
  </Variables>

  <Tools nodes="these">
    <Tool name="tied" type="nodes" on="these" run="always" after="begin"/>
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

    <Tool name="regrain" type="each" on="these" after="begin">
      let whole_grains = grain * round(fine / grain);
      coarse += whole_grains;
      fine -= whole_grains;
      first_u = u;
      longest_substep min= 1.6 / frequency();
      // Some weights are negative at an edge.
      let Z = model.node_impedance;
      model.node_impedance = det(Z + mat(0.01 * magnitude(Z))) > 0 and trace(Z) > 0.9 * magnitude(Z) ? Z : mat(magnitude(Z));
    </Tool>
    <Anchor name="held" after="begin" help="Clamps say where they go"/>
    <Tool name="count" type="set" after="begin">
      substeps = max(ceil(interval() / longest_substep), 1);
      substep = interval() / substeps;
    </Tool>
    <Tool name="substeps" type="repeat" count="substeps" after="begin">
      <!-- Only what the last gradient misses is fitted. Else the rounding of `correction` would leave a misfit that turns a stiff solid. -->
      <Tool name="stretch" type="pairs" on="these" from="these">
        gradient_sum += free_bond() * outer((coarse_ij - model.node_gradient_i * r_ij) + (fine_ij + lookahead() * u_ij), r_ij);
      </Tool>
      <Tool name="stress" type="each" on="these">
        fine_ahead = fine + lookahead() * u;
        model.node_gradient += (gradient_sum + image_bond * outer(image_stretch() - model.node_gradient * to_image, to_image)) * correction;
        weighted_stress = piola(model.node_gradient) * correction;
      </Tool>
      <Tool name="forces" type="pairs" on="these" from="these">
        inner_force -= is_free_j > 0 ? bond() * tension(weighted_stress_i, model.node_gradient_i) + bond_back() * tension(weighted_stress_j, model.node_gradient_j) : 0;
      </Tool>
      <Tool name="kick" type="each" on="these">
        let of_image = 2 * image_bond * (weighted_stress * to_image + hourglass * (image_stretch() - model.node_gradient * to_image));
        let impedance = model.node_impedance / m;
        let acceleration = g + (inner_force + of_image) / density + model.node_load / m - damping * (u - hold_velocity) - impedance * (u - first_u);
        let next = is_free > 0 ? u + substep * (inverse(mat(1 + substep * damping) + substep * impedance) * acceleration) : hold_velocity;
        fine += substep * (is_free > 0 ? (u + next) / 2 : next);
        u = next;
        hold += substep * hold_velocity;
      </Tool>
    </Tool>

    <Tool name="state" type="each" on="these" run="always" before="end">
      let F = mat(1) + model.node_gradient;
      model.displacement = coarse + fine + dt / 2 * u;
      model.stress = is_free > 0 ? piola(model.node_gradient) * transpose(F) / det(F) : 0;
      // In 2D the stress across the plane is that of a small strain.
      let across = case.dims == 2 ? poisson * trace(model.stress) : 0;
      p = -(trace(model.stress) + across) / 3;
      model.von_mises = sqrt(1.5 * (magnitude(model.stress + mat(p))^2 + (case.dims == 2 ? (across + p)^2 : 0)));
      rho = density / det(F);
      inverted += det(F) > 0 or is_free == 0 ? 0 : 1;
      inverted_sum += det(F) > 0 or is_free == 0 ? 0 : r + model.displacement;
    </Tool>
    <Tool name="right_way_out" type="assert" condition="inverted == 0" at="inverted_sum / inverted" before="end">
      The solid has turned inside out there. Its load is too great for it: check 'young', which is in Pa. St Venant's law bears little squeezing.
    </Tool>
    <Anchor name="strained" before="end" help="The nodes' displacement and stress are current"/>
  </Tools>
</Preset>
