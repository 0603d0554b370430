<!-- The first sweep of a step: the forces, the arrangement of the particles, and the time step. -->
<Preset>
  <Variables>
    <Variable name="courant" value="0.9" help="The Courant (CFL) number"/>
    <Variable name="background_p" levels="coarsest"/>
    <Field name="grad_p" type="vec" help="The pressure gradient"/>
    <Field name="kernel_support" help="The filled fraction of the kernel support, which is 1 among evenly spaced particles"/>
    <Field name="grad_C" type="vec" help="The gradient of particle concentration"/>
    <Field name="eddy" help="The eddy viscosity, which is added to the physical viscosity"/>
    <Field name="filter_ratio" value="1" help="The filter width of the eddy viscosity, relative to the kernel's size"/>
    <Field name="is_soil" help="1 for a soil particle, which can dilate without suction"/>
    <Field name="is_implicit" help="1 if the particle's viscosity is integrated implicitly. The implicit step then updates its velocity"/>
    <Field name="follow_weight" help="The weight, from 0 to 1, with which a particle follows the rates of a coarser refinement level instead of its own"/>
    <Field name="fluidity" value="1" help="The factor, from 0 to 1, on a particle's density diffusion"/>
    <!-- What a unit volume adds to the kernel's support: -r . grad W / d, which needs no W and sums to 1 as that does. -->
    <Function name="support_of" of="away">F(length(away)) * dot(away, away) * (-1 / case.dims)</Function>
    <!-- The kernel's support over what close particles would give. At a face or a corner that is less, by the slope of their concentration. -->
    <Function name="closeness">kernel_support / max(1 - 0.38 * h * length(grad_C) / max(kernel_support, 0.01), 0.3)</Function>
    <!-- Twice the harmonic mean of the pair's dynamic viscosities, over the density of i. -->
    <Function name="pair_viscosity">4 * nu_i * rho0_j * nu_j / (rho0_i * nu_i + rho0_j * nu_j + 1e-30)</Function>
    <!-- The symmetric gradient (Monaghan 1992). In one fluid with no correction, this is V_j (p_i + p_j) gradW_ij. -->
    <Function name="pair_grad_p">V_j() * pair_pressure() * F_ij * corrected(r_ij)</Function>
    <!-- Monaghan's viscosity, which acts along the line between the pair. It takes the sum of their kinematic viscosities. -->
    <Function name="monaghan_viscosity" of="nu_sum">density_weight() * V_seen() * F_ij * (case.dims + 2) * nu_sum * dot(u_ij, r_ij) * over_square() * r_ij</Function>
  </Variables>
  <Tools>
    <Tool name="pressure" type="pairs" on="fluids" from="fluids" help="The first neighbour sum of the forces on the fluid. The pressure and the neighbour lists are current">
      grad_p += pair_grad_p();
    </Tool>
    <Tool name="arrangement" type="pairs" on="fluids" from="fluids">
      kernel_support += V_arranged() * support_of(r_ij);
      grad_C += V_arranged() * F_ij * r_ij;
    </Tool>
    <Anchor name="forces" help="Follows the neighbour sums for the forces"/>
    <Tool name="momentum" type="each" on="fluids" help="Computes `dudt` from the neighbour sums">
      dudt += g - grad_p / rho0;
    </Tool>

    <Anchor name="rates" help="The place to add source terms to any rate. This anchor's name has no prefix"/>

    <!-- The limits of sound, of acceleration and of viscosity (Morris, Fox and Zhu 1997). -->
    <Tool name="limits" type="each" on="fluids" where="is_gas == 0">
      dt_limit min= courant * h / (sqrt(1 + stiffening) * sound_of() + length(u));
      dt_limit min= 0.25 * sqrt(h / length(dudt));
      dt_limit min= 0.08 * h^2 / ((1 - is_implicit) * nu + eddy);
    </Tool>
  </Tools>
</Preset>
