<!-- The shear rate, sqrt(2 D : D), from the gradient of velocity that fits the neighbours in the same fluid best. -->
<Preset>
  <Variables>
    <!-- The most that a law of flow may thicken a fluid at rest. -->
    <Variable name="thickening" value="100"/>
    <Field name="shear_rate" help="√(2 D : D), if any fluid's viscosity is a formula"/>
    <Field name="shear_sum" type="mat"/>
    <Field name="shear_basis" type="mat"/>
  </Variables>
  <Tools>
    <Tool name="shear_sums" type="pairs" on="fluids" from="fluids" before="flow" enabled="case.viscosity_varies">
      let weighted = (phase_i == phase_j ? -V_seen() : 0) * F(length(separation())) * separation();
      shear_sum += outer(u_ij, weighted);
      shear_basis += outer(separation(), weighted);
    </Tool>
    <Tool name="shear" type="each" on="fluids" before="density" enabled="case.viscosity_varies">
      let gradient = shear_sum * inverse(shear_basis + mat(0.003));
      shear_rate = length(gradient + transpose(gradient)) / sqrt(2);
    </Tool>
  </Tools>
</Preset>
