<!-- The load on a wall is the reaction to what the wall does to the fluid. -->
<Preset>
  <Variables>
    <Field name="load" type="vec" help="The force of the fluid on a solid particle, for the probes"/>
    <Field name="reaction_sum"/>
    <!-- A part of grad_p that belongs to no pair, over wall_fraction. The walls' particles share its reaction by their support. -->
    <Field name="unpaired_grad_p" type="vec"/>
    <!-- Likewise the tension of a surface that ends on the walls. -->
    <Field name="line_pull" type="vec"/>
    <Function name="wall_load" type="vec" help="The force of fluid particle i on solid particle j, which is the reaction to the force of j on i">m_i * (bulk_of(wall_grad_p() + wall_support() * (unpaired_grad_p_i + line_pull_i)) / rho0_i - wall_stress())</Function>
    <Function name="contact_load" of="weights" type="vec" help="Solid particle j's share of the reaction to a force on i that belongs to no single pair. `weights` is the sum of `reaction_weight` over the solid particles">-m_i * contact_acceleration_i * (weights > 0 ? reaction_weight() / max(weights, 1e-20) : 0)</Function>
  </Variables>
  <Tools>
    <Tool name="reaction_sum" type="pairs" on="fluids" from="solids" run="probes" after="moved">
      reaction_sum += reaction_weight();
    </Tool>
    <Tool name="load" type="pairs" on="solids" from="fluids" run="probes" after="moved">
      load += swapped(wall_load() + contact_load(reaction_sum_i));
    </Tool>
  </Tools>
</Preset>
