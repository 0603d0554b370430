<!-- Diffuses the whole difference in pressure (Molteni and Colagrossi 2009). A free surface creeps up. -->
<Preset>
  <Tools>
    <Tool name="diffusion" type="pairs" on="fluids" from="fluids" before="flow">
      drhodt += diffusion_weight() * (p_ij);
    </Tool>
  </Tools>
</Preset>
