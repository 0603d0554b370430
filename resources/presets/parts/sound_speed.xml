<!--
  Unless the case gives a sound speed, that follows the flow. It rises once a region is squeezed or stretched by 1 %, and falls back
  slowly, never under c0, when it is no longer needed, as after an impact. The pressure stays as it is meanwhile. A
  region is a particle's whole support, clear of any free surface. This is Sphlume's own.
-->
<Preset>
  <Variables>
    <Variable name="allowed_compression" value="0.01"/>
    <Variable name="most_gain" value="30"/>
    <!-- What this step has multiplied the density's excess by. -->
    <Variable name="rescaling" value="1"/>

    <Field name="least_p"/>
    <!-- The highest pressure or suction that a whole region has: now, and in the mean while sound crosses a region. -->
    <Variable name="region_p"/>
    <Variable name="lasting_p"/>
    <!-- What all fluid has, as in a sealed vessel, would only grow with the sound speed. -->
    <Variable name="lowest_p"/>
    <Function name="compression_by" of="pressure">pressure / (max(case.density, 1e-6) * sound_speed()^2)</Function>
    <Variable name="max_compression"/>
    <Variable name="last_sound_speed" value="c0"/>
    <Function name="is_too_soft">(adaptive > 0 ? compression_by(lasting_p) : max_compression) > 2 * allowed_compression and rescaling > 0.999</Function>
    <Variable name="highest_p"/>
    <Variable name="squeezed_low" type="vec"/>
    <Variable name="squeezed_high" type="vec"/>
    <Variable name="has_told"/>
    <!-- Where there are levels of spacing, the finest chooses for all, by the highest pressure on any. -->
    <Variable name="excess_p"/>
    <Variable name="coarser_excess_p" coarser="excess_p"/>
    <Variable name="finer_gain" finer="gain"/>
    <Function name="excess">max(max(lasting_p, region_p) - lowest_p, coarser_excess_p)</Function>
  </Variables>
  <Tools>
    <!-- A pore among bodies is no region. -->
    <Tool name="least_p" type="pairs" on="fluids" from="fluids" before="flow">least_p min= swapped(is_pinched()) ? 0 : abs(p_j);</Tool>
    <Tool name="region_p" type="each" on="fluids" after="density">
      region_p max= interior > 0 ? interior * min(least_p, abs(p)) : 0;
      lowest_p min= abs(p);
    </Tool>
    <Tool name="follow_flow" type="set" before="time_step">
      let part = min(dt * sound_speed() / (2 * support), 1);
      lasting_p = mix(lasting_p, max(region_p, 0), part);
      max_compression = max(max_compression, compression_by(lasting_p));
    </Tool>
    <Tool name="excess_p" type="set" before="time_step" enabled="case.finest_level">excess_p = excess();</Tool>
    <Tool name="gain" type="set" before="time_step">
      // The further the foreseen speed has fallen short, the nearer this aims to the 0.5 % that it was meant to give.
      let aim = allowed_compression * max(1 / gain, 0.5);
      let needed = sqrt(excess() / (aim * max(case.density, 1e-6))) / (10 * first_speed * gain);
      let rise = min(max(needed - 1, 0) * dt * sound_speed() / support, 0.1);
      let crossing_time = length(min(case.high - case.low, vec(1000 * h))) / sound_speed();
      let fall = max(0.7 - needed, 0) * gain * dt / (5 * crossing_time);
      let next = finer_gain > 0 ? finer_gain : clamp(gain * (1 + rise - fall), 1, most_gain);
      rescaling = adaptive > 0 ? (gain / next)^2 : 1;
      gain = next;
      last_sound_speed = sound_speed();
    </Tool>
    <Tool name="rescale" type="each" on="fluids" where="is_gas == 0" before="yield" enabled="adaptive">
      rho += (rescaling - 1) * (rho - rho0);
      rho_recent *= rescaling;
    </Tool>

    <Tool name="if_squeezed" type="if" condition="is_too_soft() and has_told == 0" every="16" before="end">
      <!-- A sharp peak may have passed already. -->
      <Tool name="highest_p" type="each" on="fluids">highest_p max= abs(p);</Tool>
      <Tool name="squeezed_region" type="each" on="fluids" where="abs(p) > 0.8 * min(region_p, highest_p)">
        squeezed_low min= r;
        squeezed_high max= r;
      </Tool>
      <Tool name="is_squeezed" type="warn" kind="compression" condition="true">
        the fluid between {squeezed_low} and {squeezed_high} is squeezed or stretched by {100 * max_compression} %, so loads will be too
        low and late. Its sound speed of {sound_speed()} m/s is too low for this flow. Remove any 'sound_speed', and it
        follows the flow; or give at least {sound_speed() * sqrt(max_compression / allowed_compression)} m/s. In a sealed
        vessel, leave the fluid a way out.
      </Tool>
      <Tool name="has_told" type="set">has_told = 1;</Tool>
    </Tool>
  </Tools>
</Preset>
