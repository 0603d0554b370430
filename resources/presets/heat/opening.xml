<!-- The temperature that an opening gives to what comes in. No heat is conducted through it. -->
<Preset>
  <Variables>
    <Function name="temperature" type="float">0</Function>
  </Variables>
  <Require that="case.has_heat > 0">for a 'temperature' to have any effect, give the fluid a 'conductivity' and a 'heat_capacity'.</Require>
  <Tools>
    <Tool name="temperature" type="each" on="these" run="always" before="model.exchange" enabled="case.has_heat">common.temperature = temperature();</Tool>
  </Tools>
</Preset>
