<!-- Diffuses what is not hydrostatic of a difference in pressure (Fourtakas et al. 2019). -->
<Preset>
  <Tools>
    <Tool name="diffusion" type="pairs" on="fluids" from="fluids" before="flow">
      drhodt += diffusion_weight() * (p_ij - rho0_i * dot(g - case.drive, r_ij));
    </Tool>
  </Tools>
</Preset>
