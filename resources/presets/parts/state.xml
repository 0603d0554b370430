<!--
  The equation of state. Its last term is a bulk viscosity, which damps short sound waves (Sun et al. 2023). That in
  `stiffening` is Sphlume's own: it makes the fluid stiffer against a quick compression than a slow one, which damps
  sound as long as the tank.
-->
<Preset>
  <Variables>
    <Variable name="bulk" value="0.5" help="The coefficient of the bulk viscosity, which damps short acoustic waves"/>
    <Variable name="stiffening" value="0.5" help="The fluid's relative extra stiffness against fast compression, which damps long acoustic waves"/>
    <Variable name="settling_time" value="0.5 * max(case.breadth, 10 * h) / c0" help="The relaxation time of the `stiffening` term in the equation of state"/>
    <Variable name="top_sound" value="c0 * sqrt(1 + stiffening)"/>
    <Field name="rho_recent" help="The change in density over about the last `settling_time`"/>
    <Function name="elastic_p">sound_of()^2 * (rho - rho0 + (1 - is_gas) * stiffening * rho_recent)</Function>
  </Variables>
  <Tools>
    <Tool name="state" type="each" on="fluids" run="always">p = elastic_p() + (1 - is_gas) * bulk * h * sound_of() * rho0 * convergence;</Tool>
  </Tools>
</Preset>
