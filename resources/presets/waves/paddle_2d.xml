<Preset>
  <Variables>
    <Function name="lean">-heading.x * atan(displacement() / flap)</Function>
    <Function name="aside">0</Function>
  </Variables>
</Preset>
