<!--
  A fluid's viscosity as a formula, and the laws of flow that it may call. Those take dynamic quantities, in Pa and s.
  A law that would grow without bound at rest is capped.
-->
<Preset>
  <Variables>
    <Variable name="viscosity_varies" kind="fact"/>
    <Variable name="density"/>
    <Variable name="least_asked"/>
    <Function name="viscosity" of="shear_rate" type="float">0</Function>

    <!-- `usual` is the viscosity without a yield stress, at the shear rate of the whole flow. Up to the second term,
         viscosity does not shorten the step. -->
    <Function name="cap" of="usual">max(model.thickening * usual, 0.1 * h * model.c0)</Function>
    <Function name="flow_rate">0.1 * model.c0 / max(case.breadth, h)</Function>
    <!-- Past the second term, the digits of a velocity would not do. -->
    <Function name="plug_viscosity" of="yield_stress">min(yield_stress / (density * model.plug_creep * flow_rate()), 3e4 * h * model.c0)</Function>
    <Function name="thinned" of="consistency, index, rate">consistency * (rate + 1e-12)^(index - 1) / density</Function>
    <Function name="herschel_bulkley" of="yield_stress, consistency, index">
      min(yield_stress / (density * (model.shear_rate + 1e-12)) + thinned(consistency, index, model.shear_rate),
          max(cap(thinned(consistency, index, flow_rate())), model.is_implicit * plug_viscosity(yield_stress)))
    </Function>
    <Function name="bingham" of="yield_stress, plastic_viscosity">herschel_bulkley(yield_stress, plastic_viscosity, 1)</Function>
    <Function name="power_law" of="consistency, index">herschel_bulkley(0, consistency, index)</Function>
  </Variables>
  <Tools>
    <Tool name="viscosity" type="each" on="these" run="always" after="model.density" enabled="viscosity_varies">
      // A law that divides by the shear rate has no value at rest, so it gets that of a plug.
      let asked = viscosity(max(model.shear_rate, model.plug_creep * flow_rate()));
      model.nu = max(asked, 0);
      least_asked min= asked;
    </Tool>
    <Tool name="is_negative" type="warn" every="16" after="model.density" enabled="viscosity_varies" condition="0 > least_asked">
      this fluid's 'viscosity' has come to {least_asked} m²/s, and is taken as 0 where it is negative. Bound its formula with max.
    </Tool>
  </Tools>
</Preset>
