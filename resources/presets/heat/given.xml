<!-- The temperature that a fluid or a solid is given. -->
<Preset>
  <Variables>
    <Variable name="has_temperature" kind="constant"/>
    <Variable name="has_conductivity" kind="constant"/>
    <Function name="temperature" type="float">293.15</Function>
  </Variables>
  <Tools>
    <Tool name="is_celsius" type="warn" run="setup" after="model.coldest" enabled="(1 - has_temperature) * has_conductivity" condition="150 > model.coldest">
      this has no 'temperature', so it starts at 293.15 K, and another part of the case is at {model.coldest}. If that is in °C, give this one in °C too.
    </Tool>
  </Tools>
</Preset>
