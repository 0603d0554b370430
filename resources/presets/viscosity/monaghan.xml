<!-- The viscous term of Monaghan and Gingold (1983), which keeps angular momentum. -->
<Preset>
  <Tools>
    <Tool name="viscosity" type="pairs" on="fluids" from="fluids" before="forces">
      let strength = (case.dims + 2) * (rho0_i * nu_i + rho0_j * nu_j) * (1 / rho0_i);
      dudt += volume() * F_ij * strength * dot(u_ij, r_ij) * over_square() * r_ij;
    </Tool>
  </Tools>
</Preset>
