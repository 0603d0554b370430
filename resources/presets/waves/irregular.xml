<!--
  A JONSWAP sea (Hasselmann et al. 1973) of a significant height and a peak period. Each band from 0.5 to 3 times the
  peak frequency has one linear wave, of a random frequency within it and a random phase, so the sea never repeats.
-->
<Preset>
  <Include file="maker.xml"/>
  <Variables>
    <Variable name="period" kind="constant"/>
    <Variable name="gamma" kind="constant" value="3.3"/>
    <Variable name="seed" kind="constant" value="1"/>
    <Variable name="components" kind="constant" value="128"/>
    <Variable name="ramp" kind="constant" value="2 * period"/>
    <!-- Frequencies are in units of the peak's. -->
    <Function name="frequency" of="k">0.5 + 2.5 * (k + random(seed, k, 0)) / components</Function>
    <Function name="spectrum" of="f">f^-5 * exp(-1.25 / f^4) * gamma^exp(-0.5 * ((f - 1) / (f > 1 ? 0.09 : 0.07))^2)</Function>
    <Variable name="energy" kind="constant" value="series(k, components, spectrum(frequency(k)))"/>
    <Function name="wave" of="f, phase">
      height * sqrt(spectrum(f) / (8 * energy)) / gain(kd_of(2 * pi * f / period)) * sin(2 * pi * f / period * (t - start) + phase)
    </Function>
    <Function name="stroke">onset(ramp) * series(k, components, wave(frequency(k), 2 * pi * random(seed, k, 1)))</Function>
  </Variables>
  <Require that="period > 0 and ramp > 0 and gamma >= 1">waves need a positive period and ramp, and a gamma of 1 or more.</Require>
</Preset>
