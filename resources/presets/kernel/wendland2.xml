<!-- Wendland's C2 kernel (1995). The gradient of W is F times the separation. -->
<Preset>
  <Variables>
    <Variable name="h" value="(case.dims == 2 ? 2 : 1.45) * spacing" help="The smoothing length"/>
    <Variable name="support" value="2 * h" help="The kernel's support radius"/>
    <Variable name="kernel_scale" value="case.dims == 2 ? 7 / (4 * pi * h^2) : 21 / (16 * pi * h^3)"/>
    <Function name="taper" of="distance">max(1 - distance * (0.5 / h), 0)</Function>
    <Function name="W" of="distance" help="The smoothing kernel">kernel_scale * taper(distance)^4 * (distance * (2 / h) + 1)</Function>
    <Function name="F" of="distance" help="The kernel gradient factor, such that ∇W = F r_ij">-5 * kernel_scale / h^2 * taper(distance)^3</Function>
  </Variables>
</Preset>
