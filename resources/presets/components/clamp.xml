<Component element="Clamp" in="Elastic" place="hold">
  <Help>Holds fast what its shapes touch or overlap of an [elastic solid](elastic.md#clamps).</Help>
  <Attribute name="with" check="solid">The wall that it moves with</Attribute>
  <Link to="with" element="Wall" names=""/>
  <Link to="with" names="carried, velocity_of, acceleration_of"/>

  <Variables>
    <Variable name="number" kind="fact"/>
    <!-- For a clamp that stands still. -->
    <Function name="carried" of="point">vec(0)</Function>
    <Function name="velocity_of" of="point">vec(0)</Function>
    <Function name="acceleration_of" of="point">vec(0)</Function>
    <Function name="held_point">r + to_image / 2</Function>
    <Variable name="first_shift"/>
  </Variables>
  <Tools nodes="these" when="with">
    <Tool name="first_shift" type="each" on="these" where="holder == number" run="setup" after="held">first_shift max= length(carried(held_point()));</Tool>
    <Tool name="in_place" type="assert" condition="0.01 * spacing > first_shift" run="setup" after="held">
      The wall that this clamp moves with must start where it is written. Make its motion start from 0.
    </Tool>
    <Tool name="course" type="each" on="these" where="holder == number" after="held">
      let target = carried(held_point()) + dt / 2 * (velocity_of(held_point()) + dt / 4 * acceleration_of(held_point()));
      hold_velocity = (target - hold) / interval();
    </Tool>
  </Tools>
</Component>
