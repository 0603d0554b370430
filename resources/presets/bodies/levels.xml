<!--
  Where there are levels of spacing, each has the whole body, and takes the fluid's load on its own share of the surface.
  They tell each other those loads, with the part that goes with the acceleration kept apart as an added mass. The finest
  level's motion then stands for all.
-->
<Preset>
  <Variables>
    <Variable name="gaps_force" type="vec"/>
    <Variable name="gaps_torque" type="axial"/>
    <Variable name="force_for_finer" type="vec"/>
    <Variable name="force_for_coarser" type="vec"/>
    <Variable name="coarser_force" type="vec" coarser="force_for_finer"/>
    <Variable name="finer_force" type="vec" finer="force_for_coarser"/>
    <Variable name="torque_for_finer" type="axial"/>
    <Variable name="torque_for_coarser" type="axial"/>
    <Variable name="coarser_torque" type="axial" coarser="torque_for_finer"/>
    <Variable name="finer_torque" type="axial" finer="torque_for_coarser"/>
    <Variable name="mass_for_finer" type="mat"/>
    <Variable name="mass_for_coarser" type="mat"/>
    <Variable name="coarser_mass" type="mat" coarser="mass_for_finer"/>
    <Variable name="finer_mass" type="mat" finer="mass_for_coarser"/>
  </Variables>
  <Tools>
    <Tool name="gaps" type="each" on="these" before="model.pressure" enabled="case.finest_level">
      gaps_force += (1 - model.ceded) * model.gap_force;
      gaps_torque += cross(offset(), (1 - model.ceded) * model.gap_force);
    </Tool>
    <Tool name="tell_levels" type="set" before="model.time_step" enabled="case.finest_level">
      let own_force = fluid_force + gaps_force + added_mass * acceleration;
      let own_torque = fluid_torque + gaps_torque + added_inertia * angular_acceleration;
      force_for_finer = own_force + coarser_force;
      force_for_coarser = own_force + finer_force;
      torque_for_finer = own_torque + coarser_torque;
      torque_for_coarser = own_torque + finer_torque;
      mass_for_finer = added_mass + coarser_mass;
      mass_for_coarser = added_mass + finer_mass;
      inertia_for_finer = added_inertia + coarser_inertia;
      inertia_for_coarser = added_inertia + finer_inertia;
    </Tool>
  </Tools>
</Preset>
