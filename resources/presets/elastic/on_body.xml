<!--
  A clamp on a body. A reaction that came a step late would feed energy in, so the clamp gives way within each of the nodes' steps, as
  the body will. Several clamps each move their share of the body's mass, which can only lose energy. Where they pull against each other,
  they yield by that acceleration times the square of the step, which is kept to about a hundredth of a spacing.
-->
<Preset>
  <Variables>
    <!-- The body's take the place of these. -->
    <Variable name="far_clamps"/>
    <Variable name="far_late_force" type="vec"/>
    <Variable name="far_late_torque" type="axial"/>
    <Variable name="far_early_push" type="vec"/>
    <Variable name="far_early_twist" type="axial"/>
    <Function name="lever" of="point">vec(0)</Function>
    <Function name="most_mobility" of="arm">0</Function>
    <Function name="acceleration_by" of="push">push</Function>
    <Function name="spin_up_by" of="twist">twist</Function>

    <!-- The reaction and its torque: in one of the nodes' steps, and in the mean over them all. -->
    <Variable name="pull" type="vec"/>
    <Variable name="twist" type="axial"/>
    <Variable name="mean_pull" type="vec"/>
    <Variable name="mean_twist" type="axial"/>
    <Variable name="reaction" type="vec" nodes="mean_pull"/>
    <Variable name="reaction_torque" type="axial" nodes="mean_twist"/>
    <!-- How long before the start of the fluid's step the nodes are, and the sums of the impulses times that. -->
    <Variable name="earliness"/>
    <Variable name="pull_moment" type="vec"/>
    <Variable name="twist_moment" type="axial"/>
    <Variable name="early_push" type="vec" nodes="pull_moment"/>
    <Variable name="early_twist" type="axial" nodes="twist_moment"/>
    <Variable name="more_acceleration" type="vec"/>
    <Variable name="more_spin_up" type="axial"/>
    <Function name="held_arm">lever(held_point()) - lag(0)</Function>
    <!-- A bound on the square of the frequency at which the body alone would shake on the nodes. -->
    <Variable name="shaking"/>
  </Variables>

  <Tools>
    <Tool name="count" type="set" run="setup" after="begin" enabled="is_body">far_clamps += 1;</Tool>
    <Tool name="react" type="set" after="stepped" enabled="is_body">
      far_late_force += reaction;
      far_late_torque += reaction_torque;
      far_early_push += early_push;
      far_early_twist += early_twist;
      let rival_acceleration = (far_clamps - 1) * (length(acceleration_by(reaction)) + length(spin_up_by(reaction_torque)) * length(lever(centroid)));
      dt_limit min= sqrt(0.003 * spacing / rival_acceleration);
    </Tool>
  </Tools>

  <Tools nodes="these">
    <Tool name="tether" type="each" on="these" where="holder == number" run="setup" after="held" enabled="is_body">tether = (1 - is_free) * 4 * young / spacing^2;</Tool>
    <!-- It starts with the body's velocity, and makes up for any drift slowly. -->
    <Tool name="start" type="each" on="these" where="holder == number" after="held" enabled="is_body">
      let back = -model.dt_before / 2;
      hold_velocity = velocity_of(held_point()) + back * acceleration_of(held_point()) + 0.3 * lag(back) / max(interval(), 0.5 * model.courant * h / model.sound_speed());
      shaking += far_clamps * m * frequency()^2 * most_mobility(lever(held_point()));
    </Tool>
    <Tool name="light_body" type="set" after="held" enabled="is_body">
      longest_substep = 1 / sqrt(1 / longest_substep^2 + shaking / 1.6^2);
      mean_pull = 0;
      mean_twist = 0;
      pull_moment = 0;
      twist_moment = 0;
      earliness = model.dt_before / 2;
    </Tool>
    <Tool name="pull" type="each" on="these" where="holder == number" before="kicked" enabled="is_body">
      pull += hold_force;
      twist += cross(held_arm(), hold_force);
    </Tool>
    <Tool name="mean_pull" type="set" before="kicked" enabled="is_body">
      mean_pull += pull / substeps;
      mean_twist += twist / substeps;
      pull_moment += (earliness - substep / 2) * substep * pull;
      twist_moment += (earliness - substep / 2) * substep * twist;
      earliness -= substep;
      more_acceleration = far_clamps * acceleration_by(pull);
      more_spin_up = far_clamps * spin_up_by(twist);
    </Tool>
    <Tool name="give_way" type="each" on="these" where="holder == number" before="kicked" enabled="is_body">
      let change = substep * (acceleration_of(held_point()) + more_acceleration + cross(more_spin_up, held_arm()));
      hold += substep / 2 * change;
      hold_velocity += change;
    </Tool>
  </Tools>
</Preset>
