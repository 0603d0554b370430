<!-- A jet fills an empty tank, and an opening low in the far wall drains it. The jet is hot, and so is all that it brings. -->
<Case dims="2" spacing="0.01">
  <Variables>
    <Field name="T" value="20"/>
  </Variables>
  <Fluid name="water" density="1000" viscosity="1e-6"/>
  <Wall name="tank">
    <Tank min="0, 0" max="1, 0.8" open="top"/>
  </Wall>
  <Inlet name="tap" center="0, 0.5" radius="0.03" direction="x" velocity="1.5, 0"/>
  <Outlet name="drain" min="1, 0" max="1, 0.05" direction="x"/>
  <Tools>
    <Tool name="heater" type="each" on="tap">T = 20 + 10 * t;</Tool>
  </Tools>
  <Probes every="0.02">
    <Level name="level" at="0.2"/>
  </Probes>
  <Time end="5"/>
  <Output every="0.05"/>
</Case>
