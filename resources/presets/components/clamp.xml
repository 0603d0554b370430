<Component element="Clamp" in="Elastic" place="hold">
  <Help>A [fixed support](elastic.md#clamps), which holds the part of an elastic solid that its shapes touch or overlap.</Help>
  <Attribute name="with" check="solid">The wall or body that the clamp moves with. By default the clamp is stationary</Attribute>
  <Link to="with" names="carried, velocity_of, acceleration_of, is_body, lever, most_mobility, acceleration_by, spin_up_by"/>
  <Link to="with" prefix="far_" names="clamps, late_force, late_torque, early_push, early_twist"/>
  <Provides fact="has_moving_clamps" when="with"/>

  <Variables>
    <Variable name="number" kind="fact"/>
    <!-- For a clamp that stands still. -->
    <Function name="carried" of="point">vec(0)</Function>
    <Function name="velocity_of" of="point">vec(0)</Function>
    <Function name="acceleration_of" of="point">vec(0)</Function>
    <Variable name="is_body" kind="constant"/>
    <Function name="held_point">r + to_image / 2</Function>
    <!-- How far the clamp is from where it should be, so long from now. -->
    <Function name="lag" of="later">
      (carried(held_point()) - coarse) + later * (velocity_of(held_point()) + later / 2 * acceleration_of(held_point())) - hold
    </Function>
    <Variable name="first_shift"/>
  </Variables>
  <Tools nodes="these" when="with">
    <Tool name="first_shift" type="each" on="these" where="holder == number" run="setup" after="held">first_shift max= length(carried(held_point()));</Tool>
    <Tool name="in_place" type="assert" condition="0.01 * spacing > first_shift" run="setup" after="held">
      The solid that this clamp moves with must start where it is written. Make its motion start from 0.
    </Tool>
    <Tool name="course" type="each" on="these" where="holder == number" after="held" enabled="1 - is_body">hold_velocity = lag(dt / 2) / interval();</Tool>
  </Tools>
  <Include file="elastic/on_body.xml" when="with"/>
</Component>
