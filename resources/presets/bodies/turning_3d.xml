<!--
  How a body turns in space, as a unit quaternion. Each step takes the angular velocity at its own middle, which is
  symmetric in time, so the energy of a free body does not drift.
-->
<Preset>
  <Variables>
    <Variable name="free_turns" type="mat" kind="fact"/>
    <Variable name="own_moment" type="mat" value="mass / volume * (mat(trace(second_moment)) - second_moment)"/>
    <Variable name="has_inertia"/>
    <Variable name="inertia" type="vec" value="own_moment.xx, own_moment.yy, own_moment.zz"/>
    <Variable name="products" type="vec" value="(has_inertia - 1) * vec(own_moment.xy, own_moment.xz, own_moment.yz)"/>
    <Variable name="central_moment" type="mat" value="mat(vec(inertia.x, -products.x, -products.y), vec(-products.x, inertia.y, -products.z),
        vec(-products.y, -products.z, inertia.z))"/>
    <Variable name="first_moment" type="mat" value="central_moment + mass * (mat(trace(square(center - hinge))) - square(center - hinge))"/>
    <Variable name="added_inertia" type="mat"/>
    <!-- See levels.xml. -->
    <Variable name="inertia_for_finer" type="mat"/>
    <Variable name="inertia_for_coarser" type="mat"/>
    <Variable name="coarser_inertia" type="mat" coarser="inertia_for_finer"/>
    <Variable name="finer_inertia" type="mat" finer="inertia_for_coarser"/>
    <Function name="first_w" of="c, s">c.x * c.y * c.z + s.x * s.y * s.z</Function>
    <Function name="first_v" of="c, s">
      vec(s.x * c.y * c.z - c.x * s.y * s.z, c.x * s.y * c.z + s.x * c.y * s.z, c.x * c.y * s.z - s.x * s.y * c.z)
    </Function>
    <Variable name="turn_w" value="first_w(cos(first_angles / 2), sin(first_angles / 2))" finer="turn_w"/>
    <Variable name="turn_v" type="vec" value="first_v(cos(first_angles / 2), sin(first_angles / 2))" finer="turn_v"/>
    <Variable name="rotation" type="mat" value="matrix_of(turn_w, turn_v)" finer="rotation"/>
    <Variable name="compliance" type="mat" value="response(mat(0))" finer="compliance"/>
    <Variable name="angles" type="vec" value="euler_angles()" finer="angles"/>
    <Function name="euler_angles">
      vec(atan2(rotation.zy, rotation.zz), atan2(0 - rotation.zx, hypot(rotation.xx, rotation.yx)), atan2(rotation.yx, rotation.xx))
    </Function>

    <Function name="turned" of="v">rotation * v</Function>
    <Function name="unturned" of="v">transpose(rotation) * v</Function>
    <Function name="square" of="a">outer(a, a)</Function>
    <Function name="radius_of_gyration">sqrt(max(inertia.x, inertia.y, inertia.z) / mass)</Function>
    <Function name="inertia_at" of="arm">mat(dot(arm, arm)) - square(arm)</Function>
    <Function name="crossing" of="v">mat(vec(0, -v.z, v.y), vec(v.z, 0, -v.x), vec(-v.y, v.x, 0))</Function>
    <Function name="matrix_of" of="w, v">mat(1) + 2 / (w^2 + dot(v, v)) * (w * crossing(v) + crossing(v) * crossing(v))</Function>
    <Function name="moment_at" of="turn">turn * first_moment * transpose(turn)</Function>
    <Function name="moment">moment_at(rotation)</Function>
    <!-- The inverse of a moment of inertia, among the turns that are free. The scale keeps its determinant in range. -->
    <Function name="response_of" of="whole">
      free_turns * inverse(free_turns * whole * free_turns / trace(first_moment) + mat(1) - free_turns) * free_turns / trace(first_moment)
    </Function>
    <Function name="response" of="more">response_of(moment() + more)</Function>
    <Function name="precession">compliance * cross(angular_velocity, moment() * angular_velocity)</Function>
    <Function name="turning_mobility" of="a">dot(a, compliance * a)</Function>
    <Function name="most_turning_mobility">trace(compliance)</Function>
    <!-- The quaternion after a turn by 2 atan(|by|) about `by`, but for its scale; and the angular velocity there. -->
    <Function name="w_after" of="by">turn_w - dot(by, turn_v)</Function>
    <Function name="v_after" of="by">turn_v + turn_w * by + cross(by, turn_v)</Function>
    <Function name="spin_after" of="by">
      response_of(moment_at(matrix_of(w_after(by), v_after(by)))) * (momentum + dt / 2 * momentum_rate)
    </Function>
  </Variables>
  <Require that="inertia.x > 0 and inertia.x * inertia.y > products.x^2 and det(central_moment) > 0">
    no body can have this inertia. Its three moments must be positive, and large beside its products.
  </Require>
  <Column name="roll" value="angles.x" unit="rad"/>
  <Column name="pitch" value="angles.y" unit="rad"/>
  <Column name="yaw" value="angles.z" unit="rad"/>
  <Column name="quaternion.w" value="turn_w"/>
  <Column name="quaternion" value="turn_v"/>
  <Tools>
    <Tool name="turn" type="set" before="model.move">
      let spin = spin_after(dt / 4 * spin_after(dt / 4 * spin_after(dt / 4 * angular_velocity)));
      let by = dt / 2 * spin * (1 + dt^2 / 12 * dot(spin, spin)) + more_turn / 2;
      let w = w_after(by);
      let v = v_after(by);
      turn_w = w / sqrt(w^2 + dot(v, v));
      turn_v = v / sqrt(w^2 + dot(v, v));
      rotation = matrix_of(turn_w, turn_v);
      compliance = response(mat(0));
      angles = euler_angles();
    </Tool>
  </Tools>
</Preset>
