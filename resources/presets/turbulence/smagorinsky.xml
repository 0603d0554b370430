<!--
  Smagorinsky's eddy viscosity for the scales below the kernel's (Di Mascio et al. 2017). It makes up only what the
  physical viscosity lacks, so a flow that is resolved gets none.
-->
<Preset>
  <Variables>
    <Variable name="smagorinsky" value="0.12"/>
  </Variables>
  <Tools>
    <Tool name="eddy_force" type="pairs" on="fluids" from="fluids" before="forces">
      dudt += lightness() * volume() * F_ij * (case.dims + 2) * (eddy_i + eddy_j) * dot(u_ij, r_ij) * over_square() * r_ij;
    </Tool>
    <Tool name="eddy" type="each" on="fluids" after="density">
      eddy = max((smagorinsky * support)^2 * strain() - nu, 0);
    </Tool>
  </Tools>
</Preset>
