<!-- A record of the surface, taken apart into linear waves. Those from half of its peak frequency to three times that are made. -->
<Preset>
  <Include file="maker.xml"/>
  <Variables>
    <Table name="record" takes="file, columns"/>
    <Signal name="surface" of="record"/>
    <Signal name="weighted" of="record" gain="omega^0.25"/>
    <Variable name="height" kind="constant" value="4 * surface.rms()"/>
    <!-- From the spectrum's moment of order 1/2, which neither drift nor noise sways much. A sea's peak period is 1.1 to 1.2 times this. -->
    <Variable name="period" kind="constant" value="height > 0 ? 1.1 * 2 * pi * (surface.rms() / weighted.rms())^4 : 1"/>
    <Variable name="main_kd" kind="constant" value="kd_of(2 * pi / period)"/>
    <Variable name="ramp" kind="constant" value="2 * period"/>

    <Function name="band" of="f">smootherstep(clamp((f - 0.2) / 0.3, 0, 1)) * smootherstep(clamp(3.75 - f, 0, 0.75) / 0.75)</Function>
    <Function name="is_made" of="omega">band(omega * period / (2 * pi)) > 0</Function>
    <Function name="swing" of="omega">band(omega * period / (2 * pi)) / gain(kd_of(omega))</Function>
    <Function name="lead" of="omega">kd_of(omega) * distance_ahead / depth</Function>
    <Function name="in_phase" of="omega">with_velocity(kd_of(omega))</Function>
    <Function name="lagging" of="omega">with_stroke(kd_of(omega), standing_of(omega^2 * depth / gravity))</Function>
    <Signal name="made" of="record" gain="band(omega * period / (2 * pi))"/>
    <Signal name="travel" of="record" gain="is_made(omega) ? swing(omega) : 0" lead="lead(omega) - pi / 2"/>
    <Signal name="read" of="record" gain="is_made(omega) ? swing(omega) * hypot(in_phase(omega), lagging(omega)) : 0"
            lead="lead(omega) - atan2(lagging(omega), in_phase(omega))"/>
    <Function name="rising">smootherstep(clamp((t - max(start, 0)) / ramp, 0, 1))</Function>
    <Function name="stroke">rising() * travel(t - start)</Function>
    <Function name="elevation">rising() * read(t - start)</Function>
    <Variable name="made_part" kind="constant" value="4 * made.rms() / height"/>
  </Variables>
  <Require that="ramp > 0">waves need a positive ramp.</Require>
  <Require that="case.duration == 0 or (case.duration > start + surface.start() and start + surface.end() > 0)">
    the times of this record lie outside the run. Its time 0 comes at 'start', so for one that begins at 600 s give start="-600".
  </Require>
  <Require that="distance_ahead >= 0">'at' must be in front of the paddle. Check it, and the waves' 'direction'.</Require>
  <Require that="made_part > 0.95" warning="case">
    only {100 * made_part} % of this record's height is in waves near its period of {period} s, and the rest is left out. Take any tide,
    drift, gap or spike out of it.
  </Require>
</Preset>
