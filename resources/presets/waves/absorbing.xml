<!--
  Active absorption. A gauge rides on the paddle, and what it reads beyond the paddle's own waves drives a mass on a spring and a
  damper, whose move is added to the stroke. In linear theory nothing is sent back if their impedance is the complex conjugate of
  the paddle's, and they are chosen so at the main frequency. Far from that they still only take energy, so no wave grows.
-->
<Preset>
  <Variables>
    <Variable name="flank_from" kind="fact"/>
    <Variable name="flank_to" kind="fact"/>
    <Variable name="main_omega" kind="constant" value="sqrt(gravity * main_kd * tanh(main_kd) / depth)"/>
    <Function name="is_resolved">1 > main_kd * gauge_distance / depth</Function>
    <!-- The rate at which a new level comes to count as still water, so that a tide or a loss does not carry the paddle off. -->
    <Variable name="forgetting" kind="constant" value="0.01 * main_omega"/>
    <Variable name="damper" kind="constant" value="with_velocity(main_kd) / main_omega"/>
    <Variable name="reactance" kind="constant" value="with_stroke(main_kd, main_standing) + damper * forgetting"/>
    <Variable name="inertia" kind="constant" value="max(reactance / main_omega + 0.08 * damper, 0.05 * damper) / main_omega"/>
    <Variable name="spring" kind="constant" value="inertia * main_omega^2 - reactance"/>
    <!-- From here on the spring stiffens. It is four times the move that a wall's reflection asks for. -->
    <Variable name="leeway" kind="constant" value="2 * max(height / gain(main_kd), spacing)"/>

    <!-- The weighted volume in the gauge, and that at the start. -->
    <Variable name="gauged_volume"/>
    <Variable name="first_volume"/>
    <Variable name="has_begun"/>
    <Variable name="still_level"/>
    <!-- The mass's place, velocity and acceleration at the time `since`. -->
    <Variable name="offset"/>
    <Variable name="offset_rate"/>
    <Variable name="offset_acceleration"/>
    <Variable name="since"/>
    <Function name="correction">offset + (t - since) * (offset_rate + (t - since) / 2 * offset_acceleration)</Function>

    <Function name="q">dot(r - front * heading - carried(front * heading), turned(heading)) / gauge_distance - 1</Function>
    <Function name="is_gauged"><![CDATA[
      abs(q()) < 1 and aside() >= flank_from and aside() <= flank_to and rho > 0.9 * case.density
    ]]></Function>
  </Variables>
  <Require that="is_resolved()" warning="resolution">
    these waves are under 25 spacings long, so the paddle cannot absorb those that come back. Use a smaller spacing.
  </Require>
  <Tools>
    <Tool name="gauge" type="each" on="fluids" where="is_gauged()" after="begin">
      gauged_volume += m / rho * (1 - q()^2)^3 * dot(turned(heading), heading);
    </Tool>
    <Tool name="absorb" type="set" before="model.move">
      first_volume = has_begun > 0 ? first_volume : gauged_volume;
      has_begun = 1;
      let excess = first_volume > 0 and is_resolved() ? depth * min(gauged_volume / first_volume - 1, 1) - elevation() - still_level : 0;
      still_level += dt * forgetting * excess;
      offset_rate += dt * offset_acceleration;
      offset += dt * offset_rate;
      offset_acceleration = -(excess + damper * offset_rate + spring * offset * (1 + (offset / leeway)^8)) / inertia;
      since = t + dt;
    </Tool>
  </Tools>
</Preset>
