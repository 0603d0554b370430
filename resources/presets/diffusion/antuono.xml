<!-- Diffuses only the part of a difference in pressure that the gradient does not account for (Antuono et al. 2010). -->
<Preset>
  <Variables>
    <!-- Contacts hold a pinched particle against any gradient, which would then pump water out of a pore. -->
    <Function name="smooth_grad_p">is_pinched() ? rho0 * g : grad_p</Function>
  </Variables>
  <Tools>
    <Tool name="diffusion" type="pairs" on="fluids" from="fluids" before="flow">
      drhodt += diffusion_weight() * (p_ij - 0.5 * dot(smooth_grad_p() + swapped(smooth_grad_p()), r_ij));
    </Tool>
  </Tools>
</Preset>
