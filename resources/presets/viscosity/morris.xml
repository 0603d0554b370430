<!-- The viscous term of Morris, Fox and Zhu (1997). -->
<Preset>
  <Tools>
    <Tool name="viscosity" type="pairs" on="fluids" from="fluids" before="forces">
      dudt += volume() * F_ij * friction() * u_ij;
    </Tool>
  </Tools>
</Preset>
