<!--
  Contact of bodies with walls and with each other. Outermost particles meet as balls that are flattened along their
  normals, with a damped spring between them, and Coulomb's friction on a spring of its own (Cundall and Strack 1979).
  The stiffness is shared out among all that touch, so a corner and a whole face both bounce in a few steps.
-->
<Preset>
  <Include file="parts/helpers.xml"/>
  <Variables>
    <!-- What is light where it is touched, as an elastic solid is, may raise this. It then has to shorten the step. -->
    <Variable name="contact_gain" value="1"/>
    <Function name="contact_rate">0.6 * contact_gain * sound_speed() / h</Function>
    <Variable name="earlier_contact_rate" value="0.6 * c0 / h"/>
    <!-- The broad phase: the pairs that bodies' particles make with those of other solids, now and a step ago. -->
    <Variable name="nearby_pairs" value="1"/>
    <Variable name="earlier_nearby_pairs"/>
    <Field name="friction_coefficient"/>
    <!-- The part of a contact's usual damping that a body's `restitution` takes away. -->
    <Field name="damping_relief"/>
    <!-- The part of the body's stiffness that falls to particles which are near and do not touch, as round a ball's lowest point.
         Its contact is so much softer, and the damping is fitted to that. -->
    <Field name="idle_stiffness"/>
    <!-- How far a contact has been dragged along. -->
    <Field name="tangential_spring" type="vec"/>
    <Field name="contact" type="vec"/>
    <Field name="nearness"/>
    <Field name="contact_way" type="vec"/>
    <Field name="touching"/>
    <!-- What `touching` is foreseen to be in the next step. -->
    <Field name="next_touching"/>
    <Field name="sliding" type="vec"/>
    <Field name="hold_limit"/>
    <!-- An overlap that stores no energy: that which a body was written with, and what a stiffer spring no longer needs
         for the same force, when the sound speed has risen. It shrinks as the two come apart. -->
    <Field name="first_overlap"/>
    <Field name="deepest_overlap"/>
    <Function name="face" of="n, plate, away">plate > 0 ? towards(away, n) : n</Function>
  </Variables>
  <Tools>
    <Anchor name="reacted" before="integrate" help="Elastic solids have taken their step, and bodies have received the reaction"/>
    <Tool name="near_solids" type="if" condition="nearby_pairs > 0" run="always" before="moved">
      <Tool name="contacts" type="pairs" on="these" from="solids" where="is_outer(inset, area)"><![CDATA[
        let n = normalize(face(normal_j, area_j, r_ij) - face(normal_i, area_i, -r_ij) + 0.05 * normalize(r_ij));
        let overlap = thickness(inset_i, area_i, normal_i) + thickness(inset_j, area_j, normal_j) - dot(r_ij, n);
        let meets = particle.set_i != particle.set_j and is_outer(inset_i, area_i) and is_outer(inset_j, area_j) and overlap < 1.5 * spacing;
        let weight = meets ? max(1 - length(flat_part(r_ij, n)) / spacing, 0) : 0;
        let relative = u_ij - slide_j;
        // How far the gap closes in a step. `near` shares out the next step's stiffness, and if it lagged it would damp a round body's bounce.
        let closing = -dt * dot(relative, n);
        let near = weight * clamp(1 + (overlap + closing) / (0.3 * spacing), 0, 1);
        nearness += near;
        contact_way += near * n;

        deepest_overlap max= weight > 0 ? overlap : 0;
        overlap -= max(first_overlap_i, first_overlap_j);
        next_touching += overlap + closing > 0 ? weight : 0;

        let share = overlap > 0 ? weight : 0;
        let relief = inverse_mass_j > 0 ? min(damping_relief_i, damping_relief_j) : damping_relief_i;
        let own_rate = contact_rate() * sqrt(1 - max(idle_stiffness_i, idle_stiffness_j));
        let push = max(overlap - (1 - relief) * dot(relative, n) / own_rate, 0);
        let friction = inverse_mass_j > 0 ? min(friction_coefficient_i, friction_coefficient_j) : friction_coefficient_i;
        let drag = at_most(flat_part(0.5 * tangential_spring_ij + 0.5 * relative / contact_rate(), n), friction * push);
        contact += share * contact_rate()^2 / (inverse_mass_i + inverse_mass_j) * (push * n - drag);
        touching += share;
        sliding += share * flat_part(relative, n);
        hold_limit += share * 2 * friction * overlap;
      ]]></Tool>
      <Tool name="tangential_spring" type="each" on="these">
        tangential_spring = touching > 0 ? at_most(tangential_spring + dt * sliding / touching, hold_limit / touching) : 0;
        first_overlap = clamp(deepest_overlap, 0, first_overlap);
        first_overlap += max(deepest_overlap - first_overlap, 0) * max(1 - (earlier_contact_rate / contact_rate())^2, 0);
      </Tool>
    </Tool>
    <Tool name="nearby_pairs" type="pairs" on="these" from="solids" run="always" before="walls">
      nearby_pairs += particle.set_i != particle.set_j ? 1 : 0;
    </Tool>
    <Tool name="earlier_contact_rate" type="set" run="always" after="walls">earlier_contact_rate = contact_rate();</Tool>
  </Tools>
  <Include file="gaps.xml"/>
  <Include file="fluid_load.xml"/>
</Preset>
