<Preset>
  <Variables>
    <Function name="lean">-heading.x * atan(stroke() / flap)</Function>
  </Variables>
</Preset>
