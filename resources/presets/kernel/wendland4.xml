<!-- Wendland's C4 kernel (1995). The gradient of W is F times the separation. -->
<Preset>
  <Variables>
    <Variable name="h" value="1.75 * spacing" help="The smoothing length"/>
    <Variable name="support" value="2 * h" help="The kernel's support radius"/>
    <Variable name="kernel_scale" value="case.dims == 2 ? 9 / (4 * pi * h^2) : 495 / (256 * pi * h^3)"/>
    <Function name="taper" of="distance">max(1 - distance * (0.5 / h), 0)</Function>
    <Function name="W" of="distance" help="The smoothing kernel">kernel_scale * taper(distance)^6 * (35 / 12 * (distance / h)^2 + 3 * distance / h + 1)</Function>
    <Function name="F" of="distance" help="The kernel gradient factor, such that ∇W = F r_ij">-14 / 3 * kernel_scale / h^2 * taper(distance)^5 * (distance * (2.5 / h) + 1)</Function>
  </Variables>
</Preset>
