<!-- The pressure. Its second term is a bulk viscosity, which damps sound and nothing else (Sun et al. 2023). -->
<Preset>
  <Tools>
    <Tool name="state" type="each" on="fluids" run="always">
      p = c0^2 * (rho - rho0) + bulk * h * c0 * rho0 * squeezed;
    </Tool>
  </Tools>
</Preset>
