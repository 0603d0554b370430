<!-- Monaghan's artificial viscosity (1992). It damps waves too. -->
<Preset>
  <Tools>
    <Tool name="damping" type="pairs" on="fluids" from="fluids" before="forces">
      dudt += volume() * F_ij * lack() * dot(u_ij, r_ij) * over_square() * r_ij;
    </Tool>
  </Tools>
</Preset>
