<!-- The viscous term of Morris, Fox and Zhu (1997). -->
<Preset>
  <Tools>
    <Tool name="viscosity" type="pairs" on="fluids" from="fluids" before="forces">
      dudt += volume() * F_ij * ((rho0_i * nu_i + rho0_j * nu_j) * (1 / rho0_i)) * u_ij;
    </Tool>
  </Tools>
</Preset>
