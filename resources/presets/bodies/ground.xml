<!-- What a line needs of a body, for an end that is fixed. -->
<Preset>
  <Variables>
    <Variable name="pull" type="vec"/>
    <Variable name="twist" type="axial"/>
    <Function name="carried" of="point">vec(0)</Function>
    <Function name="velocity_of" of="point">vec(0)</Function>
    <Function name="lever" of="point">vec(0)</Function>
    <Function name="mobility" of="arm, n">0</Function>
  </Variables>
</Preset>
