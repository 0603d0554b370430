<!-- Central differences, made stable by a diffusion of density and a damping of velocity (Marrone et al. 2011). -->
<Preset>
  <Variables>
    <Variable name="delta" value="0.1" help="The density diffusion coefficient δ"/>
    <Variable name="alpha" value="0.02" help="The artificial viscosity coefficient α"/>
    <!-- Damping makes up only what the physical viscosity lacks. -->
    <Function name="artificial_viscosity">density_weight() * max(alpha * h * sound_speed() - 2 * (case.dims + 2) * nu_i, 0)</Function>
    <!-- Density diffuses within each fluid alone. -->
    <!-- A gas's does so at a quarter of the liquid's rate, as this term comes too late for its sound. -->
    <Function name="diffusion_speed">is_gas_i > 0 ? 4 * sound_i^2 / sound_speed() : sound_i * sound_gain()</Function>
    <Function name="diffusion_weight">(phase_i == phase_j ? V_seen() * (fluidity_i + fluidity_j) / 2 : 0) * F(length(separation())) * (2 * delta * h / (diffusion_speed() * compliance(wall_fraction_i)))</Function>
  </Variables>
  <Choice name="diffusion" default="antuono" optional="true" before="flow"/>
  <Choice name="damping" default="fine" optional="true" before="forces"/>
</Preset>
