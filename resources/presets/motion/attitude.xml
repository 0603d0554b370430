<!-- A wall's turn by roll about x, then pitch about y, and then yaw about z. The axes are those of the ground. -->
<Preset>
  <Variables>
    <Variable name="attitude" type="vec"/>
    <Variable name="attitude_rate" type="vec"/>
    <Variable name="attitude_acceleration" type="vec"/>
    <Function name="crossing" of="w">mat(vec(0, -w.z, w.y), vec(w.z, 0, -w.x), vec(-w.y, w.x, 0))</Function>
    <Function name="turn" of="n, by">mat(1) + sin(by) * crossing(n) + 2 * sin(by / 2)^2 * crossing(n) * crossing(n)</Function>
    <Function name="yawed">turn(vec(0, 0, 1), attitude.z)</Function>
    <Function name="pitched">yawed() * turn(vec(0, 1, 0), attitude.y)</Function>
    <Function name="rotation">pitched() * turn(vec(1, 0, 0), attitude.x)</Function>
    <Function name="change" of="v">(rotation() - mat(1)) * v</Function>
    <Function name="change_back" of="v">transpose(rotation() - mat(1)) * v</Function>

    <!-- Each angle's part of the angular velocity, for these rates. The later turns carry the axes of the earlier ones round. -->
    <Function name="of_roll" of="rates">pitched() * vec(rates.x, 0, 0)</Function>
    <Function name="of_pitch" of="rates">yawed() * vec(0, rates.y, 0)</Function>
    <Function name="of_yaw" of="rates">vec(0, 0, rates.z)</Function>
    <Function name="of_all" of="rates">of_roll(rates) + of_pitch(rates) + of_yaw(rates)</Function>
    <Function name="spinning">crossing(of_all(attitude_rate))</Function>
    <Function name="spin_up">
      crossing(of_all(attitude_acceleration) + cross(of_yaw(attitude_rate), of_all(attitude_rate))
               + cross(of_pitch(attitude_rate), of_roll(attitude_rate)))
    </Function>
  </Variables>
</Preset>
