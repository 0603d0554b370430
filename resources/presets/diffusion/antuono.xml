<!-- Diffuses only the part of a difference in pressure that the gradient does not account for (Antuono et al. 2010). -->
<Preset>
  <Tools>
    <Tool name="diffusion" type="pairs" on="fluids" from="fluids" before="flow">
      drhodt += diffusion_weight() * (p_ij - 0.5 * dot(grad_p_i + grad_p_j, r_ij));
    </Tool>
  </Tools>
</Preset>
