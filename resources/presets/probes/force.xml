<!-- The sum of the model's load over the walls that the probe is on, and its moment about the point `at`. -->
<Preset>
  <Variables>
    <Variable name="at" type="vec"/>
    <Variable name="sum" type="vec"/>
    <Variable name="moment" type="axial"/>
  </Variables>
  <Tools>
    <Tool name="force" type="each" on="these" run="probes">
      sum += model.load;
      moment += cross(r - at - carried(at), model.load);
    </Tool>
  </Tools>
  <Column value="sum"/>
  <Column name="moment" value="moment"/>
</Preset>
