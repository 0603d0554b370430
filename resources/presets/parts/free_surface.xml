<!--
  The pressure on a free surface is 0, but the sums see that only through the kernel, so a thin sheet or a ragged front
  can be compressed or stretched as if it were confined. It then rings like a struck solid: that is the false spike of an
  impact, and the suction that follows. So near a free surface the fluid has a finite strength, and past that it
  yields, as a plastic does. What yields is lost to heat. This is Sphlume's own.

  Strengths are in units of rho0 U^2, where U is the flow's top speed, by default a tenth of that of sound. A steady flow's stagnation
  pressure is 0.5. Those in tension leave a rotating square of fluid whole (Colagrossi 2005).
-->
<Preset>
  <Variables>
    <Variable name="surface_compression" value="0.5"/>
    <Variable name="surface_tension_limit" value="0.1"/>
    <Variable name="layer_tension_limit" value="0.3"/>
    <!-- 1 on a free surface, and 0 from about a spacing under it. -->
    <Function name="exposure">clamp((0.9 - kernel_support) / 0.2, 0, 1)</Function>
    <!-- Spray, or a sheet up to two particles thick. A flat surface has over 0.55 of its support. -->
    <Function name="thinness">exposure() * clamp((0.55 - kernel_support + wall_fraction) / 0.1, 0, 1)</Function>
    <!-- Such fluid brings air with it, and stays weak for as long as U takes to cover 3 h. -->
    <Field name="aeration"/>
    <Function name="aeration_time">3 * h / top_speed()</Function>
    <!-- Viscous and capillary stresses are borne by the surface itself, so they add to any strength. -->
    <Function name="strength" of="share">rho0 * (share * top_speed()^2 + 4 * nu * strain()) + 2 * case.surface_tension / h</Function>
    <!-- Fluid that is pinched between bodies yields too, at twice the compression that the sound speed allows elsewhere. -->
    <Variable name="pinched_strength" value="2"/>
    <Function name="borne" of="pressure">
      clamp(is_pinched() ? clamp(pressure, -strength(pinched_strength), strength(pinched_strength)) : pressure,
            max(-strength(surface_tension_limit) / (exposure() + 1e-20), -strength(layer_tension_limit) / (1 - interior + 1e-20)),
            strength(surface_compression) / (max(aeration, exposure()) + 1e-20))
    </Function>
    <!-- 2 within the support of a free surface. A cavity that closes leaves its air behind, so this fades only slowly, and
         has its full effect down to 1. That covers the rebound of the water that has closed it. -->
    <Field name="bubbles"/>
    <!-- Air gets in between such fluid and a wall, so there it bears no suction. -->
    <Function name="venting">min(bubbles, 1) * min(wall_fraction / 0.05, 1)</Function>
  </Variables>
  <Tools>
    <Tool name="yield" type="each" on="fluids" before="state">
      aeration = max(thinness(), aeration * (1 - dt / aeration_time()));
      bubbles = max((1 - interior) * (2 - interior), bubbles - dt / (2 * aeration_time()));
      let kept = borne(elastic_p()) == elastic_p() ? 1 : borne(elastic_p()) / elastic_p();
      rho = kept == 1 ? rho : rho0 + kept * (rho - rho0);
      rho_recent *= kept;
    </Tool>
    <Tool name="surface_pressure" type="each" on="fluids" after="state">
      p = max(borne(p), -strength(0) - strength(layer_tension_limit) * (1 / max(venting(), 1e-20) - 1));
    </Tool>
  </Tools>
</Preset>
