<!-- The cubic spline (Monaghan and Lattanzio 1985). The gradient of W is F times the separation. -->
<Preset>
  <Variables>
    <Variable name="h" value="1.4 * spacing" help="The smoothing length"/>
    <Variable name="support" value="2 * h" help="The kernel's support radius"/>
    <Variable name="kernel_scale" value="case.dims == 2 ? 5 / (14 * pi * h^2) : 1 / (4 * pi * h^3)"/>
    <Function name="taper" of="end, distance">max(end - distance * (1 / h), 0)</Function>
    <Function name="W" of="distance" help="The smoothing kernel">kernel_scale * (taper(2, distance)^3 - 4 * taper(1, distance)^3)</Function>
    <Function name="F" of="distance" help="The kernel gradient factor, such that ∇W = F r_ij"><![CDATA[
      -3 * kernel_scale / h^2 * (distance < h ? 4 - distance * (3 / h) : h * taper(2, distance)^2 / distance)
    ]]></Function>
  </Variables>
</Preset>
