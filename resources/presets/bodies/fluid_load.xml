<!-- The load on each particle of a body is the reaction to what it does to the fluid, so the two keep their momentum. -->
<Preset>
  <Variables>
    <!-- Of a particle of fluid: the sum of the weights by which solids share the reaction to its contacts. -->
    <Field name="all_reaction_sum"/>
    <!-- Of a body's particle. A contact's force acts where the fluid's particle is, and so has a moment. -->
    <Field name="body_load" type="vec"/>
    <Field name="body_moment" type="axial"/>
    <Field name="body_seam_load" type="vec"/>
  </Variables>
  <Tools>
    <Tool name="all_reaction_sum" type="pairs" on="fluids" from="solids" where="has_contact()" run="always" before="walls">
      all_reaction_sum += reaction_weight();
    </Tool>
    <Tool name="body_load" type="pairs" on="these" from="fluids" before="pressure">
      let of_contact = swapped(contact_load(all_reaction_sum_i));
      body_load += swapped(wall_load()) + of_contact;
      body_moment -= cross(r_ij, of_contact);
    </Tool>
  </Tools>
</Preset>
