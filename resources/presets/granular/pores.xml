<!--
  Where a soil meets a liquid, that one's pressure goes on into its pores, and seeps through them by Darcy's law, as fast as a step can bear.
  The soil's strength and its equation of state are those of the grains alone (Terzaghi's effective stress). No volume of liquid goes in.
  Above the water table `pore_p` is negative, down to that of a dry soil, which has nothing to give.
-->
<Preset>
  <Variables>
    <Function name="water_p">max(pore_p, 0)</Function>
    <Function name="dry_p">-liquid_density * length(g) * support</Function>
    <Function name="is_liquid">is_soil == 0 and rho0 > 0.99 * liquid_density</Function>
    <!-- The liquid's pressure at j, carried to i. -->
    <Function name="carried_pore_p">(is_soil_j > 0 ? pore_p_j : p_j) + liquid_density * dot(g, r_ij)</Function>
    <Field name="pore_sum"/>
    <Field name="pore_weight"/>
    <Field name="is_reached"/>
    <Variable name="newly_reached" value="1"/>
  </Variables>
  <Tools>
    <Tool name="liquid_density" type="each" on="fluids" run="always" after="begin">liquid_density max= is_soil > 0 ? 0 : rho0;</Tool>

    <!-- At the start it is soaked up to the level of the water that it touches. -->
    <Tool name="soak" type="while" condition="newly_reached > 0" run="setup" after="liquid_density" enabled="has_layers()">
      <Tool name="soak_sums" type="pairs" on="these" from="fluids" where="is_reached == 0">
        let weight = is_reached_j > 0 or swapped(is_liquid()) ? W_ij : 0;
        pore_sum += weight * carried_pore_p();
        pore_weight += weight;
      </Tool>
      <Tool name="soak_front" type="each" on="these" where="is_reached == 0">
        is_reached = pore_weight > 0.02 * W(0) ? 1 : 0;
        pore_p = is_reached > 0 ? pore_sum / pore_weight : dry_p();
        newly_reached += is_reached;
      </Tool>
    </Tool>
    <Anchor name="soaked" after="soak"/>

    <Tool name="seep" type="pairs" on="these" from="fluids" before="forces" enabled="has_layers()">
      let inflow = carried_pore_p() - pore_p_i;
      let is_wet = is_soil_j > 0 ? pore_p_j > 0.9 * dry_p() or 0 > inflow : swapped(is_liquid());
      pore_sum -= is_wet ? V_seen() * F_ij * inflow : 0;
    </Tool>
    <Tool name="pore_p" type="each" on="these" before="drift" enabled="has_layers()">
      pore_p = max(pore_p + 0.2 * h * dt * sound_speed() * pore_sum, dry_p());
    </Tool>

    <Tool name="pores_at_solids" type="pairs" on="solids" from="fluids" run="always" before="walls" enabled="has_layers()">
      pore_sum += is_soil_j == 0 or pore_p_j > 0 ? W_ij * carried_pore_p() : 0;
      pore_weight += W_ij;
    </Tool>
    <Tool name="pore_p_of_solids" type="each" on="solids" run="always" before="walls" enabled="has_layers()">pore_p = per_weight(pore_sum, pore_weight);</Tool>
  </Tools>
</Preset>
