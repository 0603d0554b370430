<!-- The load on each particle of a body is the reaction to what it does to the fluid, so the two keep their momentum. -->
<Preset>
  <Variables>
    <!-- Of a particle of fluid: what contacts gave it in the last step, and the weights by which solids share the reaction. -->
    <Field name="last_contact" type="vec"/>
    <Field name="last_unpaired" type="vec"/>
    <Field name="all_reaction_sum"/>
    <!-- Of a body's particle. A contact's force acts where the fluid's particle is, and so has a moment. -->
    <Field name="body_load" type="vec"/>
    <Field name="body_moment" type="axial"/>
  </Variables>
  <Tools>
    <Tool name="all_reaction_sum" type="pairs" on="fluids" from="solids" before="forces">
      all_reaction_sum += reaction_weight(contact_acceleration_i);
    </Tool>
    <Tool name="last_contact" type="each" on="fluids" before="forces">
      last_contact = contact_acceleration;
      last_unpaired = unpaired_grad_p;
    </Tool>
    <Tool name="body_load" type="pairs" on="these" from="fluids" before="time_step">
      let of_contact = all_reaction_sum_j > 0 ? -m_j * last_contact_j * (swapped(reaction_weight(last_contact_i)) / all_reaction_sum_j) : 0;
      body_load += swapped(wall_load(last_unpaired_i)) + of_contact;
      body_moment -= cross(r_ij, of_contact);
    </Tool>
  </Tools>
</Preset>
