<!-- The first sweep of a step: the forces, what the arrangement of the particles is like, and the time step. -->
<Preset>
  <Variables>
    <Variable name="courant" value="0.9"/>
    <Field name="grad_p" type="vec"/>
    <!-- With all round it taken up, a particle's fullness is 1 and its crowding 0. -->
    <Field name="fullness"/>
    <Field name="crowding" type="vec"/>
    <!-- A viscosity on top of the physical one. -->
    <Field name="eddy"/>
    <!-- What correction.xml adds to the kernel's gradient. -->
    <Field name="mending" type="mat"/>
    <Function name="mended" of="v">v + 0.5 * ((mending_i + mending_j) * v)</Function>
    <Function name="fill">solidity() * F_ij * dot(r_ij, r_ij) * (-1 / case.dims)</Function>
    <!-- Twice the harmonic mean of the pair's dynamic viscosities, over the density of i. -->
    <Function name="friction">4 * nu_i * rho0_j * nu_j / (rho0_i * nu_i + rho0_j * nu_j + 1e-30)</Function>
    <Function name="over_square">1 / (dot(r_ij, r_ij) + 1e-4 * h^2)</Function>
  </Variables>
  <Tools>
    <Tool name="pressure" type="pairs" on="fluids" from="fluids">
      grad_p += solidity() * F_ij * (lightness() * p_i + (2 - lightness()) * p_j) * mended(r_ij);
    </Tool>
    <Tool name="arrangement" type="pairs" on="fluids" from="fluids">
      fullness += fill();
      crowding += solidity() * F_ij * r_ij;
    </Tool>
    <Anchor name="forces"/>
    <Tool name="momentum" type="each" on="fluids">
      dudt += g - grad_p / rho0;
    </Tool>

    <Anchor name="rates"/>

    <Tool name="limits" type="each" on="fluids">
      dt_limit min= courant * h / (top_sound / c0 * sound + length(u));
      dt_limit min= 0.25 * sqrt(h / length(dudt));
      dt_limit min= 0.08 * h^2 / (nu + eddy);
    </Tool>
  </Tools>
</Preset>
