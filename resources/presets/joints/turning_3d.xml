<!-- How two joined bodies turn in space. -->
<Preset>
  <Variables>
    <Function name="arm_coupling" of="arm, whole">-crossing(arm) * inverse_among(whole, mat(1))</Function>
    <Function name="arm_mobility" of="arm, whole">arm_coupling(arm, whole) * crossing(arm)</Function>
    <Function name="turning_mobility">inverse_among(moment(), mat(1)) + has_with * inverse_among(far_moment(), mat(1))</Function>
    <Function name="about_axis" of="turn">dot(turn, turn_axis())</Function>
    <Function name="turn_axis">far_turned(far_axis)</Function>
    <!-- A direction across the axis, in the body as it is written. -->
    <Variable name="mark" type="vec" value="normalize(cross(own_axis, abs(own_axis.x) > 0.7 ? vec(0, 1, 0) : vec(1, 0, 0)))"/>
    <Function name="holding_torque">
      has_axis * inverse_among(turning_mobility() - transpose(coupling()) * point_inertia() * coupling(), mat(1) - turns_freely * outer(turn_axis(), turn_axis()))
          * (closing(cross(turn_axis(), turned(own_axis)) + (1 - turns_freely) * twist() * turn_axis(), spin()) - transpose(coupling()) * force_alone())
    </Function>
  </Variables>
</Preset>
