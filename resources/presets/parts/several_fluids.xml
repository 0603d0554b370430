<!--
  Between two fluids, the lighter one's pressure counts for more, and the heavier one's velocity (Hu and Adams 2007).
  Within one fluid the weight is 1, and in a case with one density it folds away.
-->
<Preset>
  <Variables>
    <Function name="has_layers" help="Whether the fluids differ in density">case.density > case.least_density</Function>
    <Function name="density_weight">has_layers() ? 2 * rho0_j / (rho0_i + rho0_j) : 1</Function>
    <Function name="pair_pressure">density_weight() * p_i + (2 - density_weight()) * p_j</Function>
  </Variables>
</Preset>
