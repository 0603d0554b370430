<!-- The functions of motion.xml, for a probe that rides on nothing. -->
<Preset>
  <Variables>
    <Function name="turned" of="v">v</Function>
    <Function name="carried" of="point">vec(0)</Function>
    <Function name="acceleration_of" of="point">vec(0)</Function>
  </Variables>
</Preset>
