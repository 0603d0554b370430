<Case dims="2" spacing="0.05">
  <Variables>
    <Field name="age" rate="ageing" value="r.x"/>
    <Variable name="calls"/>
    <Variable length="4" name="pairs" type="ulong*"/>
  </Variables>
  <Fluid density="1000" name="water" viscosity="1e-6">
    <Box max="0.3, 0.3" min="0, 0"/>
  </Fluid>
  <Wall name="tank">
    <Tank max="0.6, 0.4" min="0, 0"/>
    <Motion translate="0.02 * sin(5 * t), 0"/>
  </Wall>
  <Column value="calls"/>
  <Tools>
    <Tool after="rates" name="ageing" type="each">ageing += 1;</Tool>
    <Tool name="counter" path="/tmp/case/hook.py" type="python"/>
    <Tool accumulate="true" bins="4" counts="pairs" file="pairs.csv" max="10" name="histogram" on="water" type="pair-histogram"/>
  </Tools>
  <Probes every="0.05">
    <Pressure at="0.1, 0" name="p" with="tank"/>
  </Probes>
  <Time horizon="0.2" steps="30"/>
</Case>
