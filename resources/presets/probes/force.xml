<!-- The sum of the model's load over the walls that the probe is on. -->
<Preset>
  <Variables>
    <Variable name="sum" type="vec"/>
  </Variables>
  <Tools>
    <Tool name="force" type="each" run="probes">sum += model.load;</Tool>
  </Tools>
  <Column value="sum"/>
</Preset>
