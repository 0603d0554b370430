<!--
  The operator of Monaghan's artificial viscosity, applied twice. It damps motion on the scale of the particles as
  that does, and a wave of wavenumber k by some (k h)^2 as much.
-->
<Preset>
  <Variables>
    <Field name="rough" type="vec"/>
  </Variables>
  <Tools>
    <Tool name="damping" type="pairs" on="fluids" from="fluids" before="forces">
      dudt += volume() * F_ij * lack() * dot(rough_ij, r_ij) * over_square() * r_ij;
    </Tool>
    <Tool name="roughness" type="pairs" on="fluids" from="fluids" before="flow">
      rough -= lightness() * volume() * F(length(apart())) * dot(u_ij, apart()) * over_square() * h^2 * apart();
    </Tool>
  </Tools>
</Preset>
