<!--
  Holds a body to another, or to the ground, by damped springs that are as stiff as the step of sound allows. Its kind gives what
  is left free: the direction `free_way`, and whether it `turns_freely`; and there its `drive`, `drive_torque` and `free_mobility`.
-->
<Component element="Joint" in="Body" abstract="true">
  <Attribute name="name">The joint's name. A named joint gets [columns](joints.md#columns) in `bodies.csv`</Attribute>
  <Attribute name="with">The other body of the joint. Default: the ground</Attribute>
  <Attribute name="at" unit="m">The position of the joint. Default: the body's centre of mass</Attribute>
  <Link to="with" element="Body" other="true" prefix="far_"
        names="carried, velocity_of, lever, turned, unturned, moment, mass, angular_velocity, applied_force, applied_torque"/>
  <Needs functions="sound_speed"/>
  <Include file="bodies/ground.xml"/>

  <Variables>
    <Variable name="has_with" kind="constant"/>
    <Variable name="has_axis" kind="constant"/>
    <Variable name="at" type="vec" value="center"/>
    <Variable name="stiffness" kind="varying"/>
    <Variable name="damping" kind="varying"/>

    <!-- The point of the far body that is at the joint at the start, as that body is written. -->
    <Variable name="far_at" type="vec" value="at + far_unturned(carried(at) - far_carried(at))"/>
    <Variable name="axis" type="vec" value="case.vertical"/>
    <Variable name="own_axis" type="vec" value="normalize(axis)"/>
    <Variable name="far_axis" type="vec" value="far_unturned(turned(own_axis))"/>
    <!-- The turn about the axis, between a `mark` across it in each body. -->
    <Variable name="far_mark" type="vec" value="far_unturned(turned(mark))"/>
    <Function name="twist">atan2(about_axis(cross(far_turned(far_mark), turned(mark))), dot(far_turned(far_mark), turned(mark)))</Function>
    <Function name="offset">(at - far_at) + carried(at) - far_carried(far_at)</Function>
    <Function name="far_arm">far_lever(far_at) + offset()</Function>
    <Function name="offset_rate">velocity_of(at) - far_velocity_of(far_at) - cross(far_angular_velocity, offset())</Function>
    <Function name="spin">angular_velocity - far_angular_velocity</Function>
    <Function name="held" of="v">v - dot(v, free_way()) * free_way()</Function>

    <!-- The acceleration that closes an error. It is the finest level that moves the bodies. -->
    <Function name="rate">0.4 * model.sound_speed() / h * 2^(case.finest_level - case.level)</Function>
    <Function name="closing" of="error, error_rate">-rate() * (rate() * error + 0.5 * error_rate)</Function>
    <!-- The inverse of a matrix in the directions that a projection keeps. The scale keeps its determinant in range. -->
    <Function name="inverse_among" of="A, kept">kept * inverse(kept * A * kept / trace(A) + mat(1) - kept) * kept / trace(A)</Function>
    <Function name="point_mobility">
      mat(1 / mass + 1 / far_mass) + arm_mobility(lever(at), moment()) + has_with * arm_mobility(far_arm(), far_moment())
    </Function>
    <Function name="point_inertia">inverse_among(point_mobility(), mat(1) - outer(free_way(), free_way()))</Function>
    <!-- The point's acceleration for a unit torque. The force and the torque together close both the offset and the turn. -->
    <Function name="coupling">arm_coupling(lever(at), moment()) + has_with * arm_coupling(far_arm(), far_moment())</Function>
    <Function name="force_alone">point_inertia() * closing(offset(), offset_rate())</Function>
    <Function name="holding_force">force_alone() - point_inertia() * (coupling() * holding_torque())</Function>
  </Variables>
  <Include file="joints/turning_2d.xml" dims="2"/>
  <Include file="joints/turning_3d.xml" dims="3"/>
  <Require that="stiffness >= 0 and damping >= 0">a joint's stiffness and damping cannot be negative.</Require>
  <Require that="length(axis) > 0">the axis of a joint needs a direction, such as x.</Require>
  <Column name="force" value="holding_force() + drive()" unit="N" unit_2d="N/m"/>
  <Column name="moment" value="holding_torque() + drive_torque()" unit="N m" unit_2d="N"/>
  <Tools>
    <Tool name="hold" type="set" before="model.time_step">
      let joint_force = holding_force() + drive();
      let joint_torque = holding_torque() + drive_torque();
      applied_force += joint_force;
      applied_torque += cross(lever(at), joint_force) + joint_torque;
      far_applied_force -= joint_force;
      far_applied_torque -= cross(far_arm(), joint_force) + joint_torque;
      dt_limit min= min(0.1 / sqrt(stiffness * free_mobility()), 0.2 / (damping * free_mobility()));
    </Tool>
    <Tool name="is_open" type="warn" kind="resolution" condition="length(held(offset())) > 0.5 * spacing" every="64" before="end">
      this joint has given way by {length(held(offset()))} m. Its load is too great for the mass of the lighter of its bodies. Make that heavier, or
      use a smaller spacing.
    </Tool>
  </Tools>
</Component>
