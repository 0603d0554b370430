<!-- The shear rate, sqrt(2 D : D), from the gradient of velocity that fits the neighbours in the same fluid best. -->
<Preset>
  <Variables>
    <!-- The most that a law of flow may thicken a fluid at rest. With implicit steps a yield stress may go on, until a
         plug shears at this part of the whole flow's rate. -->
    <Variable name="plug_creep" value="1e-5" help="The greatest shear rate of an unyielded plug, as a fraction of the flow's overall shear rate. It caps a [non-Newtonian viscosity](viscosity.md#yield-stress-and-regularisation)"/>
    <Variable name="thickening" value="100" help="The cap on a [non-Newtonian viscosity](viscosity.md#yield-stress-and-regularisation), as a multiple of its value at the flow's overall shear rate"/>
    <Field name="shear_rate" help="The shear rate √(2 D : D), which is computed if any fluid's viscosity is a formula"/>
    <Field name="shear_sum" type="mat"/>
    <Field name="shear_basis" type="mat"/>
    <!-- The walls' friction over the viscosity. -->
    <Field name="wall_shear" type="vec"/>
  </Variables>
  <Tools>
    <Tool name="shear_sums" type="pairs" on="fluids" from="fluids" before="flow" enabled="case.viscosity_varies">
      let weighted = (phase_i == phase_j ? -V_seen() : 0) * F(length(separation())) * separation();
      shear_sum += outer(u_ij, weighted);
      shear_basis += outer(separation(), weighted);
    </Tool>
    <Tool name="wall_shear" type="pairs" on="fluids" from="solids" before="flow" enabled="case.viscosity_varies">
      wall_shear += is_opening_j > 0 ? 0 : 2 * (case.dims + 2) * no_slip_j * stress_weight() * dot(u_to_wall() - slide_j, r_ij) * r_ij;
    </Tool>
    <!-- A plug may slide on a layer that is thinner than a particle, which only the wall's friction shows. -->
    <Tool name="shear" type="each" on="fluids" before="density" enabled="case.viscosity_varies">
      let gradient = shear_sum * inverse(shear_basis + mat(0.003));
      let at_wall = length(wall_shear) * (1 + mean_depth / clamp(wall_distance, 0.35 * spacing, support)) / max(2 * length(wall_grad_C), 2 * wall_fraction / h + 1e-3 / h);
      shear_rate = max(length(gradient + transpose(gradient)) / sqrt(2), is_beside_wall() ? at_wall : 0);
    </Tool>
  </Tools>
</Preset>
