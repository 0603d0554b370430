<!--
  Between two fluids, the lighter one's pressure counts for more, and the heavier one's velocity (Hu and Adams 2007).
  Within one fluid the weight is 1, and in a case with one density it folds away.
-->
<Preset>
  <Variables>
    <Function name="has_layers" help="Whether the fluids differ in density">case.density > case.least_density</Function>
    <Function name="density_weight">has_layers() ? 2 * rho0_j / (rho0_i + rho0_j) : 1</Function>
    <!-- That suits a pressure with a kink. Water's goes on into a soil's pores with none. -->
    <Function name="kink">is_soil_i != is_soil_j ? (density_weight() - 1) * min(rho0_i, rho0_j) * dot(g, r_ij) : 0</Function>
    <Function name="pair_pressure">density_weight() * p_i + (2 - density_weight()) * p_j - kink()</Function>
  </Variables>
</Preset>
