<!-- The reaction of elastic solids that are clamped to a body. It is known only after their step, so the body's is then put right. -->
<Preset>
  <Variables>
    <Variable name="is_body" kind="constant" value="1"/>
    <Variable name="clamps"/>
    <Variable name="late_force" type="vec"/>
    <Variable name="late_torque" type="axial"/>
    <!-- Their impulses times how long before the start of the step they came; and the move that this makes. -->
    <Variable name="early_push" type="vec"/>
    <Variable name="early_twist" type="axial"/>
    <Variable name="more_shift" type="vec"/>
    <Variable name="more_turn" type="axial"/>
    <!-- A bound on the acceleration that a unit force, in any direction, gives the end of this arm. -->
    <Function name="most_mobility" of="arm">1 / mass + dot(arm, arm) * most_turning_mobility()</Function>
  </Variables>
  <Tools>
    <Tool name="react" type="set" after="model.reacted" enabled="case.has_moving_clamps">
      let more = acceleration_by(late_force);
      let more_spin = spin_up_by(late_torque);
      acceleration += more;
      angular_acceleration += more_spin;
      momentum_rate += moment() * more_spin;
      velocity += model.dt_before / 2 * more;
      momentum += model.dt_before / 2 * (moment() * more_spin);
      angular_velocity = response(0 * added_inertia) * momentum;
      more_shift = acceleration_by(early_push);
      more_turn = spin_up_by(early_twist);
      early_push = 0;
      early_twist = 0;
      late_force = 0;
      late_torque = 0;
    </Tool>
  </Tools>
</Preset>
