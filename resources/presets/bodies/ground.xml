<!-- The ground, for a line or a joint whose far end is on no body. -->
<Preset>
  <Variables>
    <Variable name="far_applied_force" type="vec"/>
    <Variable name="far_applied_torque" type="axial"/>
    <Variable name="far_mass" value="inf"/>
    <Variable name="far_angular_velocity" type="axial"/>
    <Function name="far_turned" of="v">v</Function>
    <Function name="far_unturned" of="v">v</Function>
    <Function name="far_carried" of="point">vec(0)</Function>
    <Function name="far_velocity_of" of="point">vec(0)</Function>
    <Function name="far_lever" of="point">vec(0)</Function>
    <Function name="far_mobility" of="arm, n">0</Function>
    <!-- A stand-in that can be inverted. A joint to the ground gives it no weight. -->
    <Function name="far_moment">moment()</Function>
  </Variables>
</Preset>
