<!-- The Wendland C2 kernel, and the reach of the neighbour search. -->
<Preset>
  <Variables>
    <Variable name="h" value="1.5 * spacing"/>
    <Variable name="support" value="2 * h"/>
    <!-- Lists reach past the support by this part of it. It changes the speed, and not the flow. -->
    <Variable name="skin" value="0.1"/>
    <Variable name="kernel_peak" value="case.dims == 2 ? 7 / (4 * pi * h^2) : 21 / (16 * pi * h^3)"/>
    <Function name="taper" of="distance">max(1 - distance * (0.5 / h), 0)</Function>
    <Function name="W" of="distance">kernel_peak * taper(distance)^4 * (distance * (2 / h) + 1)</Function>
    <!-- The gradient of W is F times the separation. -->
    <Function name="F" of="distance">-5 * kernel_peak / h^2 * taper(distance)^3</Function>
  </Variables>
</Preset>
