<!--
  Pressure alone would let a lone particle creep into a wall. So each wall particle of the outermost layer is also a
  hard disc, or at an edge a ball, that fluid cannot come nearer to than the clearance. A ball holds its whole cell, and
  gets half of that. What is nearer already is eased out, without being given any speed.
-->
<Preset>
  <Variables>
    <Variable name="clearance" value="0.15 * spacing" help="The least distance from a wall's face to a fluid particle's centre"/>
    <!-- The largest change of velocity that any contact asks for along each axis, and against it. -->
    <Field name="push_up" type="vec"/>
    <Field name="push_down" type="vec"/>
    <!-- The acceleration that contacts gave a particle of fluid. -->
    <Field name="contact_acceleration" type="vec"/>
    <Field name="least_gap" help="The gap between a fluid particle and contact with a wall"/>
    <!-- A particle is stopped over about this many steps. Stopped in one, it gives a load as noisy as hail. -->
    <Variable name="braking_steps" value="6"/>

    <Function name="way">is_flat() ? (area_j > 0 ? towards(r_ij, normal_j) : normal_j) : normalize(r_ij)</Function>
    <Function name="in_front"><![CDATA[dot(r_ij, way()) >= 0 and dot(r_ij, r_ij) - dot(r_ij, way())^2 < (0.8 * spacing)^2]]></Function>
    <Function name="gap">dot(r_ij, way()) - (inset_j + (is_flat() ? clearance : clearance / 2))</Function>
    <Function name="intrusion">(in_front() ? max(-gap(), 0) : 0) * way()</Function>
    <Function name="short_of_walls" of="move">move * min(max(least_gap + clearance / 2, 0) / (length(move) + 1e-20), 1)</Function>
    <Function name="rebound">max(push_up, 0) + min(push_down, 0)</Function>
    <Function name="has_contact" help="Whether a fluid particle has a `contact_load` to distribute over solid particles">dot(contact_acceleration, contact_acceleration) > 0</Function>
    <Function name="reaction_weight" help="The weight of solid particle j in the reaction to `contact_load`">W_ij * (max(dot(normalize(contact_acceleration_i), normalize(r_ij)), 0)^8 + 1e-6)</Function>
  </Variables>
  <Tools>
    <Tool name="wall_contact" type="pairs" on="fluids" from="solids" before="flow">
      let push = (in_front() ? max(-dot(u_to_wall(), way()) - max(gap(), 0) / (braking_steps * dt), 0) : 0) * way();
      push_up max= push;
      push_down min= push;
      least_gap min= in_front() ? gap() : inf;
      dr += 0.1 * intrusion();
    </Tool>
    <!-- A contact that lasts takes most of the next step's push beforehand, or the density would count a move that
         is never made. -->
    <Tool name="hold" type="each" on="fluids" before="limits">
      contact_acceleration = 0.9 * clamp(-dot(dudt, contact_acceleration) / (dot(contact_acceleration, contact_acceleration) + 1e-20), 0, 1) * contact_acceleration;
      dudt += contact_acceleration;
    </Tool>
    <Tool name="rebound" type="each" on="fluids" after="density">contact_acceleration += rebound() / dt;</Tool>
  </Tools>
</Preset>
