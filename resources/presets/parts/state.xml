<!--
  The equation of state. Its last term is a bulk viscosity, which damps short sound waves (Sun et al. 2023). That in
  `stiffening` is Sphlume's own: it makes the fluid stiffer against a quick compression than a slow one, which damps
  sound as long as the tank.
-->
<Preset>
  <Variables>
    <Variable name="bulk" value="0.5"/>
    <Variable name="stiffening" value="0.5"/>
    <Variable name="settling_time" value="0.5 * max(case.breadth, 10 * h) / c0"/>
    <Variable name="top_sound" value="c0 * sqrt(1 + stiffening)"/>
    <Field name="rho_recent" help="What the density has gained within about the settling time"/>
    <Function name="elastic_p">sound_of()^2 * (rho - rho0 + (1 - is_gas) * stiffening * rho_recent)</Function>
  </Variables>
  <Tools>
    <Tool name="state" type="each" on="fluids" run="always">p = elastic_p() + (1 - is_gas) * bulk * h * sound_of() * rho0 * convergence;</Tool>
  </Tools>
</Preset>
