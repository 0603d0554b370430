<!--
  A sea of a significant height and a peak period. Each band has one wave, of a random frequency within it and a random phase,
  so the sea never repeats.
-->
<Preset>
  <Include file="jonswap.xml"/>
  <Variables>
    <Variable name="seed" kind="constant" value="1"/>
    <Function name="frequency" of="k">0.5 + 2.5 * (k + random(seed, k, 0)) / components</Function>
    <Variable name="energy" kind="constant" value="series(k, components, spectrum(frequency(k)))"/>
    <Function name="amplitude" of="k">height * sqrt(spectrum(frequency(k)) / (8 * energy))</Function>
    <Function name="lead" of="k">2 * pi * random(seed, k, 1)</Function>
    <Function name="window">1</Function>
  </Variables>
</Preset>
