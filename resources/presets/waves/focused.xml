<!--
  The group known as NewWave: waves whose amplitudes follow the spectrum, and whose crests all meet at one place and time.
-->
<Preset>
  <Include file="jonswap.xml"/>
  <Variables>
    <Variable name="time" kind="constant"/>
    <Variable name="distance_ahead" kind="fact"/>
    <Function name="frequency" of="k">0.5 + 2.5 * (k + 0.5) / components</Function>
    <Variable name="energy" kind="constant" value="series(k, components, spectrum(frequency(k)))"/>
    <Function name="amplitude" of="k">height * spectrum(frequency(k)) / energy</Function>
    <Function name="lead" of="k">kd_of(omega(k)) * distance_ahead / depth - omega(k) * (time - start)</Function>

    <!-- Nearly all of the height is in waves of under twice the peak's frequency, which leave first. -->
    <Function name="group_speed" of="kd">sqrt(gravity * depth * tanh(kd) / kd) * (0.5 + kd / sinh(2 * kd))</Function>
    <Variable name="earliest" kind="constant" value="start + ramp / 2 + distance_ahead / group_speed(kd_of(4 * pi / period))"/>
    <!-- Evenly spaced frequencies focus again after this time. -->
    <Variable name="recurrence" kind="constant" value="components * period / 2.5"/>
    <Function name="window">1 - smootherstep(clamp((t - time) / period - 4, 0, 2) / 2)</Function>
  </Variables>
  <Require that="distance_ahead > 0">'at' must be in front of the paddle. Check it, and the waves' 'direction'.</Require>
  <Require that="time >= earliest" warning="case">
    the short waves of this group cannot reach its focus in time, so the crest will be low. Make 'time' {earliest} s or later.
  </Require>
  <Require that="0.8 * recurrence > time - start + 6 * period">
    with so few components, another group would focus before this one. Give more of them, or a later 'start'.
  </Require>
  <Require that="0.44 * tanh(main_kd) > height * main_kd / depth" warning="case">
    this group is steep enough to break before it focuses, so its crest will be lower than 'height'.
  </Require>
</Preset>
