<!--
  The second sweep of a step: how the velocity squeezes and strains the fluid. Separations are taken
  `ahead()` seconds on.
-->
<Preset>
  <Variables>
    <Field name="squeeze"/>
    <Field name="squeezed"/>
    <Field name="strain_sum"/>
    <Field name="least_fullness"/>
    <!-- 1 where no particle of a free surface is within the support, and 0 where one is. -->
    <Field name="interior"/>
    <!-- Moves that give no speed. -->
    <Field name="nudge" type="vec"/>
    <Function name="inwardness">clamp((min(least_fullness, fullness) - 0.8) / 0.1, 0, 1)</Function>
    <Function name="apart">r_ij + ahead() * u_ij</Function>
    <!-- The size of the rate of strain, sqrt(2 D : D). -->
    <Function name="strain">sqrt((case.dims + 2) * strain_sum)</Function>
  </Variables>
  <Tools>
    <Tool name="continuity" type="pairs" on="fluids" from="fluids">
      squeeze += lightness() * solidity() * F(length(apart())) * dot(u_ij, mended(apart()));
      strain_sum -= volume() * F(length(apart())) * dot(u_ij, apart())^2 * over_square();
      least_fullness min= fullness_j;
    </Tool>
    <Anchor name="flow"/>
    <Tool name="density" type="each" on="fluids">
      drhodt += rho0 * squeeze;
      squeezed = squeeze;
      interior = inwardness();
    </Tool>
  </Tools>
</Preset>
