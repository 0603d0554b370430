<!-- How a body turns in the plane. Whole turns are counted apart, so that the angle keeps its digits. -->
<Preset>
  <Variables>
    <Variable name="free_turns" kind="fact"/>
    <Variable name="inertia" value="mass * trace(second_moment) / volume"/>
    <Variable name="first_moment" value="inertia + mass * dot(center - hinge, center - hinge)"/>
    <Variable name="added_inertia"/>
    <!-- See levels.xml. -->
    <Variable name="inertia_for_finer"/>
    <Variable name="inertia_for_coarser"/>
    <Variable name="coarser_inertia" coarser="inertia_for_finer"/>
    <Variable name="finer_inertia" finer="inertia_for_coarser"/>
    <Variable name="angle" value="first_angles" finer="angle"/>
    <Variable name="turns" finer="turns"/>
    <Variable name="last_turn" value="first_angles" finer="last_turn"/>
    <Function name="turned" of="v">cos(last_turn) * v + cross(sin(last_turn), v)</Function>
    <Function name="unturned" of="v">cos(last_turn) * v - cross(sin(last_turn), v)</Function>
    <Function name="moment">first_moment</Function>
    <Function name="response" of="more">free_turns / (first_moment + more)</Function>
    <Function name="precession">0</Function>
    <Function name="square" of="a">a^2</Function>
    <Function name="radius_of_gyration">sqrt(inertia / mass)</Function>
    <Function name="inertia_at" of="arm">dot(arm, arm)</Function>
    <Function name="turning_mobility" of="a">a^2 * response(0)</Function>
    <Function name="most_turning_mobility">response(0)</Function>
  </Variables>
  <Require that="inertia > 0">the inertia of a body must be positive.</Require>
  <Column name="angle" value="2 * pi * turns + last_turn" unit="rad"/>
  <Tools>
    <Tool name="turn" type="set" before="model.move">
      last_turn += dt * response(0) * (momentum + dt / 2 * momentum_rate) + more_turn;
      let whole = round(last_turn / (2 * pi));
      turns += whole;
      last_turn -= 2 * pi * whole;
      angle = 2 * pi * turns + last_turn;
    </Tool>
  </Tools>
</Preset>
