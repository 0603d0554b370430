<!--
  Each pair meets in an acoustic Riemann problem, with the limiter of Zhang, Hu and Adams (2017).
  The jump in pressure leaves out what the gradient accounts for, so still water stays still.
-->
<Preset>
  <Tools>
    <Tool name="riemann_pressure" type="pairs" on="fluids" from="fluids" before="forces">
      let closing = max(-dot(u_ij, r_ij) / (length(r_ij) + 1e-4 * h), 0);
      dudt -= lightness() * volume() * F_ij * min(3 * closing, c0) * closing * r_ij;
    </Tool>
    <!-- So strong a diffusion needs a shorter step. -->
    <Tool name="riemann_limit" type="each" on="fluids" before="limits">dt_limit min= 0.6 * h / (top_sound / c0 * sound);</Tool>
    <Tool name="riemann_velocity" type="pairs" on="fluids" from="fluids" before="flow">
      let jump = p_ij - 0.5 * dot(grad_p_i + grad_p_j, r_ij);
      drhodt += (phase_i == phase_j ? volume() : 0) * F(length(apart())) * length(apart()) / sound_i * jump;
    </Tool>
  </Tools>
</Preset>
