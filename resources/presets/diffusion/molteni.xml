<!-- Diffuses the whole difference in pressure (Molteni and Colagrossi 2009). A free surface creeps up. -->
<Preset>
  <Tools>
    <Tool name="diffusion" type="pairs" on="fluids" from="fluids" before="flow">
      drhodt += volume() * F(length(apart())) * (2 * delta * h / c0) * (p_ij);
    </Tool>
  </Tools>
</Preset>
