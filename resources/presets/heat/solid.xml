<!-- A solid that is held at a temperature, gives a flux, or conducts. -->
<Preset>
  <Include file="given.xml"/>
  <Variables>
    <Variable name="has_heat_flux" kind="constant"/>
    <Variable name="conductivity"/>
    <Variable name="heat_capacity"/>
    <Function name="heat_flux" type="float">0</Function>
  </Variables>
  <Initial on="these">
    model.is_thermal = 1;
    model.conductivity = conductivity;
    model.gives_flux = has_heat_flux;
  </Initial>
  <Tools>
    <Tool name="held" type="each" on="these" run="always" after="model.advance" enabled="1 - has_conductivity - has_heat_flux">common.temperature = temperature();</Tool>
    <Tool name="flux" type="each" on="these" run="always" after="model.advance" enabled="has_heat_flux">model.wall_flux = heat_flux();</Tool>
  </Tools>
</Preset>
