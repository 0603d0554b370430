<!--
  The second sweep of a step: the divergence of velocity and the rate of strain. Separations are taken `ahead()`
  seconds on.
-->
<Preset>
  <Variables>
    <Field name="div_u" help="The fluid neighbours' contribution to the divergence of velocity"/>
    <Field name="convergence" help="The rate of compression of a particle, −div u, which is kept between steps"/>
    <Field name="strain_sum"/>
    <Field name="least_support"/>
    <Field name="interior" help="1 if no free surface is within the kernel support, and otherwise 0"/>
    <Field name="dr" type="vec" help="A position correction that leaves the velocity unchanged, as in particle shifting"/>
    <!-- A particle with less than 0.8 of its support is on a free surface, and one with over 0.9 is not. -->
    <Function name="inwardness">clamp((min(least_support, kernel_support) - 0.8) / 0.1, 0, 1)</Function>
    <Function name="separation">r_ij + ahead() * u_ij</Function>
    <!-- Among pores it is the Darcy velocity that has no divergence. -->
    <Function name="darcy_u_ij">u_ij - (solid_fraction_i * u_i - solid_fraction_j * u_j)</Function>
    <!-- The size of the rate of strain, sqrt(2 D : D). -->
    <Function name="strain">sqrt((case.dims + 2) * strain_sum)</Function>
  </Variables>
  <Tools>
    <Tool name="continuity" type="pairs" on="fluids" from="fluids">
      div_u -= density_weight() * V_j() * F(length(separation())) * dot(darcy_u_ij(), corrected(separation()));
      strain_sum -= V_seen() * F(length(separation())) * dot(u_ij, separation())^2 * over_square();
      least_support min= kernel_support_j;
    </Tool>
    <Anchor name="flow" help="Follows the neighbour sums for the divergence of velocity"/>
    <Tool name="density" type="each" on="fluids" help="Computes `drhodt` from the neighbour sums">
      convergence = bulk_of(convergence_by_walls() - div_u) / compliance(wall_fraction);
      drhodt += rho0 * convergence;
      interior = inwardness();
    </Tool>
  </Tools>
</Preset>
