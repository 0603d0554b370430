<!--
  Carries a wall along its Motion. The engine gives `about`, and `spin`, which crosses the axis with a vector.
  Each step starts again from where the wall was written, so no error adds up.
-->
<Component element="Motion" in="Wall" place="course" scope="">
  <Help>[Moves its wall](motion.md), by formulas or by a table: first a turn, and then a shift.</Help>
  <Attribute name="translate" unit="m">A vector formula of `t`</Attribute>
  <Attribute name="rotate" unit="rad">A formula of `t`</Attribute>
  <Attribute name="about" unit="m">The point that it turns about; the origin</Attribute>
  <Attribute name="axis">In 3D, the direction that it turns about: `x`, `-y` or a vector</Attribute>
  <Attribute name="file">A [table](motion.md#tables), in place of the formulas</Attribute>
  <Attribute name="columns">The names of the table's columns, if its header lacks them</Attribute>
  <Needs fields="arm, normal, first_normal, wall_acceleration" anchors="move, advance"/>

  <Variables>
    <Variable name="about" type="vec" kind="fact"/>
    <Variable name="spin" type="mat" kind="fact"/>
    <Variable name="shift" type="vec"/>
    <Variable name="shift_rate" type="vec"/>
    <Variable name="shift_acceleration" type="vec"/>
    <Variable name="angle"/>
    <Variable name="angle_rate"/>
    <Variable name="angle_acceleration"/>
    <!-- What a turn adds to a vector. -->
    <Function name="swing" of="v, by">(sin(by) * spin + 2 * sin(by / 2)^2 * spin * spin) * v</Function>
    <Function name="turned" of="v">v + swing(v, angle)</Function>
    <Function name="arm_acceleration" of="v">
      shift_acceleration + (angle_acceleration * spin + angle_rate^2 * spin * spin) * turned(v)
    </Function>
    <!-- For a point of the wall as it was written: how far it has gone, and its acceleration. -->
    <Function name="carried" of="point">shift + swing(point - about, angle)</Function>
    <Function name="acceleration_of" of="point">arm_acceleration(point - about)</Function>
  </Variables>
  <Initial on="these">
    model.arm = r - about - shift + swing(r - about - shift, -angle);
    model.first_normal = model.normal + swing(model.normal, -angle);
  </Initial>
  <Tools>
    <Tool name="course" type="motion" run="always" after="model.advance" takes="translate, rotate, file, columns"
          shifts="shift, shift_rate, shift_acceleration" angles="angle, angle_rate, angle_acceleration"/>
    <Tool name="follow" type="each" on="these" run="always" after="model.advance">
      u = shift_rate + angle_rate * spin * turned(model.arm);
      dudt = arm_acceleration(model.arm);
      model.wall_acceleration = dudt;
      model.normal = turned(model.first_normal);
    </Tool>
    <Tool name="move" type="each" on="these" after="model.move">
      r += image(shift + turned(model.arm) - (r - about)) + dt * (u + dt / 2 * arm_acceleration(model.arm));
    </Tool>
  </Tools>
</Component>
