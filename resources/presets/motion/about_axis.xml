<!-- A wall's turn by one angle. -->
<Preset>
  <Variables>
    <Function name="swing" of="v, by">(sin(by) * spin + 2 * sin(by / 2)^2 * spin * spin) * v</Function>
    <Function name="change" of="v">swing(v, angle)</Function>
    <Function name="change_back" of="v">swing(v, -angle)</Function>
    <Function name="spinning">angle_rate * spin</Function>
    <Function name="spin_up">angle_acceleration * spin</Function>
  </Variables>
</Preset>
