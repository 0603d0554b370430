<!--
  Total Lagrangian SPH. Nodes keep the places where they were written, so `r` and their neighbours never change.
  A node's gradient is the best fit to its bonds, and the forces are the derivatives of the sum of all nodes' energies. So momentum
  and angular momentum are kept, and a uniform stretch is exact.

  The nodes are half a step behind the fluid. They go from the middle of its last step to the middle of this one, under the load at its start.
-->
<Preset>
  <Variables>
    <!-- What the fit leaves of a bond's stretch is held by this stiffness, against hourglass modes (Ganzenmueller 2015).
         It also gives each cell about the energy of its own bending, which the value at its middle lacks. -->
    <Variable name="hourglass" value="young / 3"/>

    <!-- The displacement of the clamp there, less `coarse`; its velocity; and the force on it. -->
    <Field name="hold" type="vec"/>
    <Field name="hold_velocity" type="vec"/>
    <Field name="hold_force" type="vec"/>
    <!-- A node inside a clamp that gives way hangs on a spring, of this stiffness for each unit of volume. So the clamp feels its inertia. -->
    <Field name="tether"/>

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
    <Function name="image_stretch">2 * (hold + lookahead() * hold_velocity - fine_ahead)</Function>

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
            + 4 * hourglass * bond_sum + tether) / density)
    </Function>

    <Variable name="inverted"/>
    <Variable name="inverted_sum" type="vec"/>
  </Variables>

  <Tools nodes="these">
    <Tool name="tied" type="nodes" on="these" run="always" after="begin"/>
    <Tool name="regrain" type="each" on="these" after="begin">
      let whole_grains = grain * round(fine / grain);
      coarse += whole_grains;
      fine -= whole_grains;
      hold -= whole_grains;
      first_u = u;
      longest_substep min= 1.6 / frequency();
      // Some weights are negative at an edge.
      let Z = model.node_impedance;
      model.node_impedance = det(Z + mat(0.01 * magnitude(Z))) > 0 and trace(Z) > 0.9 * magnitude(Z) ? Z : mat(magnitude(Z));
    </Tool>
    <Anchor name="held" after="begin" help="Clamps set their target motion here"/>
    <Tool name="count" type="set" after="begin">
      substeps = max(ceil(interval() / longest_substep), 1);
      substep = interval() / substeps;
    </Tool>
    <Tool name="substeps" type="repeat" count="substeps" until="kicked" after="begin">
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
        let of_clamp = is_free > 0 ? of_image : tether * image_stretch() / 2;
        let is_carried = is_free + tether == 0;
        hold_force = -m / density * of_clamp;
        let impedance = model.node_impedance / m;
        let acceleration = g + (is_free * inner_force + of_clamp) / density + model.node_load / m - damping * u - impedance * (u - first_u);
        let next = is_carried ? hold_velocity : u + substep * (inverse(mat(1 + substep * damping) + substep * impedance) * acceleration);
        fine += substep * (is_carried ? next : (u + next) / 2);
        u = next;
        hold += substep * hold_velocity;
      </Tool>
    </Tool>
    <Anchor name="kicked" after="begin" help="The end of each of the nodes' substeps"/>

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
