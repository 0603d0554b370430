<!-- The quintic spline (Morris, Fox and Zhu 1997). The gradient of W is F times the separation. -->
<Preset>
  <Variables>
    <Variable name="h" value="1.2 * spacing" help="The smoothing length"/>
    <Variable name="support" value="3 * h" help="The kernel's support radius"/>
    <Variable name="kernel_scale" value="case.dims == 2 ? 7 / (478 * pi * h^2) : 1 / (120 * pi * h^3)"/>
    <Function name="taper" of="end, distance">max(end - distance * (1 / h), 0)</Function>
    <Function name="W" of="distance" help="The smoothing kernel">
      kernel_scale * (taper(3, distance)^5 - 6 * taper(2, distance)^5 + 15 * taper(1, distance)^5)
    </Function>
    <Function name="F" of="distance" help="The kernel gradient factor, such that ∇W = F r_ij"><![CDATA[
      -5 * kernel_scale / h^2 * (distance < h ? 24 - (distance / h)^2 * (24 - distance * (10 / h))
                                              : h * (taper(3, distance)^4 - 6 * taper(2, distance)^4) / distance)
    ]]></Function>
  </Variables>
</Preset>
