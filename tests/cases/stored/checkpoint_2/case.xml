<Case dims="2" spacing="0.05">
  <Variables>
    <Field name="age" value="r.x" rate="ageing"/>
    <Variable name="calls"/>
    <Variable name="pairs" type="ulong*" length="4"/>
  </Variables>
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="0.3, 0.3"/></Fluid>
  <Wall name="tank">
    <Tank min="0, 0" max="0.6, 0.4"/>
    <Motion translate="0.02 * sin(5 * t), 0"/>
  </Wall>
  <Tools>
    <Tool name="ageing" type="each" after="rates">ageing += 1;</Tool>
    <Tool name="counter" type="python" path="hook.py"/>
    <Tool name="histogram" type="pair-histogram" on="water" max="10" bins="4" counts="pairs" accumulate="true"
          file="pairs.csv"/>
  </Tools>
  <Probes every="0.05"><Pressure name="p" at="0.1, 0" with="tank"/></Probes>
  <Column value="calls"/>
  <Time end="0.2"/>
</Case>
