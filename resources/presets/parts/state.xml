<!--
  The pressure. Its second term is a bulk viscosity, which damps short sound waves (Sun et al. 2023). The third
  makes the fluid stiffer against a quick squeeze than a slow one, which damps those as long as the tank.
-->
<Preset>
  <Variables>
    <Variable name="bulk" value="0.5"/>
    <Variable name="stiffening" value="0.5"/>
    <Variable name="settling_time" value="0.5 * max(case.breadth, 10 * h) / c0"/>
    <Variable name="top_sound" value="c0 * sqrt(1 + stiffening)"/>
    <!-- What the density has gained of late. -->
    <Field name="fresh"/>
  </Variables>
  <Tools>
    <Tool name="state" type="each" on="fluids" run="always">
      p = sound^2 * (rho - rho0 + stiffening * fresh) + bulk * h * sound * rho0 * squeezed;
    </Tool>
  </Tools>
</Preset>
