<!--
  The model's own forces can only take energy from the fluid, or store it by compression. This adds up their work, less
  that which walls, openings and surface tension do through them, and warns if the fluid has gained.
-->
<Preset>
  <Variables>
    <Field name="wall_power"/>
    <Field name="capillary_power"/>
    <!-- Over all fluid: the power of the model's forces, and that of solids; the elastic, kinetic and potential energy. -->
    <Variable name="own_power"/>
    <Variable name="solids_power"/>
    <Variable name="elastic_energy"/>
    <Variable name="energy_in_play"/>
    <Variable name="own_work"/>
    <Variable name="solids_work"/>
    <!-- Where there are levels of spacing, each counts its own share. These add up from the finest. -->
    <Variable name="own_work_from_here"/>
    <Variable name="solids_work_from_here"/>
    <Variable name="finer_own_work" finer="own_work_from_here"/>
    <Variable name="finer_solids_work" finer="solids_work_from_here"/>
    <Variable name="least_energy" value="inf"/>
    <Variable name="energy_scale"/>
    <!-- The greatest rise so far, over the most energy that has been in play. -->
    <Variable name="energy_gain"/>
  </Variables>
  <Tools>
    <Tool name="wall_power" type="pairs" on="fluids" from="solids" before="forces">
      wall_power -= is_behind_opening() ? 0 : dot(wall_load(), is_pressed() ? u_i : u_j + slide_j);
    </Tool>
    <Tool name="powers" type="each" on="fluids" after="momentum">
      own_power += (1 - ceded) * (m * dot(u, dudt - g) - wall_power - capillary_power);
      // An opening's is known only to a tenth, as the walls round it bear some of its thrust.
      solids_power += (1 - ceded) * ((near_opening > 0 ? 5 : 1) * abs(wall_power) + abs(capillary_power));
    </Tool>
    <Tool name="work" type="set" after="time_step">
      own_work += dt * own_power;
      solids_work += dt * solids_power;
    </Tool>
    <Tool name="energy_check" type="if" condition="true" every="16" before="end" enabled="case.level == 0">
      <Tool name="energies" type="each" on="fluids">
        elastic_energy += m * (sound_of() * (is_soil > 0 ? max(rho / rho0 - 1, 0) : rho / rho0 - 1))^2 / 2;
        // A gas's elastic energy is known only to a tenth, and its density to 0.2 %.
        energy_in_play += m * (dot(u, u) + case.top_gravity * case.fall_height) / 2 + is_gas * m * sound^2 * (2 * (rho / rho0 - 1)^2 + 20 * 0.002^2);
      </Tool>
      <Tool name="energy_balance" type="set">
        least_energy = min(least_energy, own_work + finer_own_work + elastic_energy);
        energy_scale = max(energy_scale, energy_in_play + elastic_energy);
        energy_gain = max(energy_gain, (own_work + finer_own_work + elastic_energy - least_energy) / (energy_scale + solids_work + finer_solids_work + 1e-30));
      </Tool>
      <Tool name="has_gained" type="warn" kind="energy" condition="energy_gain > 0.05">
        the fluid has gained {100 * energy_gain} % more energy than gravity, walls and openings have given it, so its speeds
        and loads are too high. Look for a part or a parameter of the Model that is not the default, and for solids that
        crush particles between them; or try a smaller 'courant'.
      </Tool>
    </Tool>
  </Tools>
</Preset>
