<!--
  Carries a wall along its Motion. The engine gives `about`, and `spin`, which crosses the axis with a vector.
  The kind of turn gives `change`, which it adds to a vector, and `change_back`; and `spinning` and `spin_up`, the matrices that
  cross the angular velocity and the angular acceleration with a vector. Each step starts again from where the wall was written, so no error adds up.
-->
<Component element="Motion" in="Wall" place="course" scope="">
  <Help>The [prescribed motion](motion.md) of a wall, from formulas or a table: a rotation followed by a translation.</Help>
  <Attribute name="translate" unit="m">The displacement, as a vector formula of `t`</Attribute>
  <Attribute name="rotate" unit="rad">The rotation angle, as a formula of `t`. In 3D with no `axis`, give three angles: roll, pitch and yaw</Attribute>
  <Attribute name="about" unit="m">The centre of rotation. Default: the origin</Attribute>
  <Attribute name="axis">The axis of rotation in 3D, such as `x`, `-y` or a vector</Attribute>
  <Attribute name="file">A [table of the motion](motion.md#tables), as an alternative to the formulas</Attribute>
  <Attribute name="columns">The names of the table's columns, if its header lacks them</Attribute>
  <Needs fields="arm, normal, first_normal, wall_acceleration" anchors="move, advance"/>
  <Provides fact="has_motion"/>

  <Variables>
    <Variable name="about" type="vec" kind="fact"/>
    <Variable name="spin" type="mat" kind="fact"/>
    <Variable name="shift" type="vec"/>
    <Variable name="shift_rate" type="vec"/>
    <Variable name="shift_acceleration" type="vec"/>
    <Variable name="angle"/>
    <Variable name="angle_rate"/>
    <Variable name="angle_acceleration"/>
    <Function name="turned" of="v">v + change(v)</Function>
    <Function name="arm_acceleration" of="v">shift_acceleration + (spin_up() + spinning() * spinning()) * turned(v)</Function>
    <!-- For a point of the wall as it was written: how far it has gone, and its velocity and acceleration. -->
    <Function name="carried" of="point">shift + change(point - about)</Function>
    <Function name="velocity_of" of="point">shift_rate + spinning() * turned(point - about)</Function>
    <Function name="acceleration_of" of="point">arm_acceleration(point - about)</Function>
  </Variables>
  <Include file="motion/about_axis.xml" when="dims == 2 or axis"/>
  <Include file="motion/attitude.xml" when="dims == 3 and not axis"/>
  <Initial on="these">
    model.arm = r - about - shift + change_back(r - about - shift);
    model.first_normal = model.normal + change_back(model.normal);
  </Initial>
  <Tools when="dims == 2 or axis">
    <Tool name="course" type="motion" run="always" after="model.advance" takes="translate, rotate, axis, file, columns"
          shifts="shift, shift_rate, shift_acceleration" angles="angle, angle_rate, angle_acceleration"/>
  </Tools>
  <Tools when="dims == 3 and not axis">
    <Tool name="course" type="motion" run="always" after="model.advance" takes="translate, rotate, file, columns"
          shifts="shift, shift_rate, shift_acceleration" angles="angle, angle_rate, angle_acceleration"
          attitudes="attitude, attitude_rate, attitude_acceleration"/>
  </Tools>
  <Tools>
    <Tool name="follow" type="each" on="these" run="always" after="model.advance">
      u = shift_rate + spinning() * turned(model.arm);
      dudt = arm_acceleration(model.arm);
      model.wall_acceleration = dudt;
      model.normal = turned(model.first_normal);
    </Tool>
    <Tool name="move" type="each" on="these" after="model.move">
      r += image(shift + turned(model.arm) - (r - about)) + dt * (u + dt / 2 * arm_acceleration(model.arm));
    </Tool>
  </Tools>
</Component>
