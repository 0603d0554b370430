<Component element="Hinge" extends="Joint">
  <Help>A revolute [joint](joints.md), about which a body rotates, with an optional torsional spring and damper.</Help>
  <Attribute name="axis" direction="true" when="dims == 3">The axis of rotation. Without it, the hinge is a ball joint</Attribute>
  <Attribute name="stiffness" unit="N m/rad" when="dims == 2 or axis">
    The stiffness of a torsional spring that is unloaded at the start. It may be a formula of `t`. Default: 0
  </Attribute>
  <Attribute name="damping" unit="N m s/rad" when="dims == 2 or axis">The rotational damping coefficient, which may be a formula of `t`. Default: 0</Attribute>

  <Variables>
    <Variable name="turns_freely" kind="constant" value="1"/>
    <Function name="free_way">vec(0)</Function>
    <Function name="drive">vec(0)</Function>
    <!-- Whole turns count. -->
    <Variable name="earlier_angle"/>
    <Function name="hinge_angle">twist() + 2 * pi * round((earlier_angle - twist()) / (2 * pi))</Function>
    <Function name="restoring">-stiffness * hinge_angle() - damping * about_axis(spin())</Function>
    <Function name="drive_torque">restoring() * turn_axis()</Function>
    <Function name="free_mobility">about_axis(turning_mobility() * turn_axis())</Function>
  </Variables>
  <Column name="angle" value="hinge_angle()" unit="rad" when="dims == 2 or axis"/>
  <Column name="torque" value="restoring()" unit="N m" unit_2d="N" when="dims == 2 or axis"/>
  <Column name="power" value="damping * about_axis(spin())^2" unit="W" unit_2d="W/m" when="dims == 2 or axis"/>
  <Tools>
    <Tool name="count_turns" type="set" before="model.time_step">earlier_angle = hinge_angle();</Tool>
  </Tools>
</Component>
