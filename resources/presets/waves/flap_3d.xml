<Preset>
  <Variables>
    <Variable name="axis" type="vec" kind="constant" value="cross(case.vertical, heading)"/>
    <Function name="lean">atan(stroke() / flap)</Function>
  </Variables>
</Preset>
