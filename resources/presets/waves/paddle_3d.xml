<Preset>
  <Variables>
    <Variable name="axis" type="vec" kind="constant" value="cross(case.vertical, heading)"/>
    <Function name="lean">atan(displacement() / flap)</Function>
    <Function name="aside">dot(r, axis)</Function>
  </Variables>
</Preset>
