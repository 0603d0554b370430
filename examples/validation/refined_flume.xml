<!-- Regular waves of 8 cm and 1.4 s, 2.57 m long, pass through a box of particles that are a quarter the size. It does not reach the bed. -->
<Case dims="2" spacing="0.0125">
  <Variables>
    <Variable name="wavelength" value="2.571"/>
  </Variables>
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="5 * wavelength, 0.5"/></Fluid>
  <Wall name="flume"><Tank min="-0.3, 0" max="5 * wavelength, 0.7" open="top"/></Wall>
  <Wall name="paddle">
    <Box min="-4 * spacing, 0" max="0, 0.7"/>
    <Waves height="0.08" period="1.4" depth="0.5"/>
  </Wall>
  <Absorber from="3.5 * wavelength, 0" to="5 * wavelength, 0"/>
  <Refine spacing="spacing / 4"><Box min="2 * wavelength, 0.3" max="2.3 * wavelength, 0.7"/></Refine>
  <Probes every="0.02">
    <Level name="a" at="1 * wavelength"/>
    <Level name="b" at="1.2 * wavelength"/>
    <Level name="c" at="1.35 * wavelength"/>
    <Level name="d" at="2.9 * wavelength"/>
    <Level name="e" at="3.1 * wavelength"/>
    <Level name="f" at="3.25 * wavelength"/>
  </Probes>
  <Time end="15.4"/>
  <Output every="0.7"/>
</Case>
