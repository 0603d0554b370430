<!-- How two joined bodies turn in the plane. -->
<Preset>
  <Variables>
    <Function name="arm_mobility" of="arm, whole">outer(cross(1, arm), cross(1, arm)) / whole</Function>
    <Function name="arm_coupling" of="arm, whole">cross(1, arm) / whole</Function>
    <Function name="turning_mobility">1 / moment() + has_with / far_moment()</Function>
    <Function name="about_axis" of="turn">turn</Function>
    <Function name="turn_axis">1</Function>
    <!-- A direction across the axis, in the body as it is written. -->
    <Variable name="mark" type="vec" value="1, 0"/>
    <Function name="holding_torque">
      turns_freely > 0 ? 0 : (closing(twist(), spin()) - dot(coupling(), force_alone())) / (turning_mobility() - dot(coupling(), point_inertia() * coupling()))
    </Function>
  </Variables>
</Preset>
