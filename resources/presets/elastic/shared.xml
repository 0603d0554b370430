<!-- What passes between an elastic solid's particles, which the fluid meets, and its nodes, which carry its stress. -->
<Preset>
  <Variables>
    <!-- From the nodes. The gradient is that of the displacement, by the place where a point was written. -->
    <Field name="surface_displacement" type="vec" nodes="displacement"/>
    <Field name="node_velocity" type="vec" nodes="u"/>
    <Field name="node_gradient" type="mat"/>
    <Field name="surface_gradient" type="mat" nodes="node_gradient"/>
    <Field name="von_mises"/>

    <!-- To the nodes: a force; and one for each unit of speed that they gain within a step, by which the fluid resists. -->
    <Field name="surface_load" type="vec"/>
    <Field name="surface_impedance" type="mat"/>
    <Field name="node_load" type="vec" particles="surface_load"/>
    <Field name="node_impedance" type="mat" particles="surface_impedance"/>

    <!-- An element's own `spacing` is that of its nodes, so this stands for the particles'. -->
    <Function name="particle_spacing">spacing</Function>
    <!-- Vibrations that are quicker than the fluid's step would go into it as sound. A part of its acoustic impedance takes them
         away, or they would come back as slow ones and grow. That also acts as a layer of fluid, which a light solid needs to be stable.
         A coarser level sees the solid a step late, and needs more. -->
    <Field name="acoustic_impedance" type="mat"/>
    <Function name="impedance_share" of="density">
      (case.finest_level > case.level ? 3.5 * 2^(case.finest_level - case.level) : 1) * (0.25 + 0.3 * clamp(2 - density / max(case.density, 1e-6), 0, 2))
    </Function>

    <!-- Over 0 where a clamp holds the solid, or does nearby. -->
    <Field name="node_held"/>
    <Field name="held" nodes="node_held"/>

    <!-- A contact is only as stiff as the mass of one particle allows within a step, which a heavy body would push through. So as one
         deepens, contacts stiffen and the step shortens, at most until they are as stiff as the solid. -->
    <Field name="solid_sound"/>
    <Field name="written_overlap" value="2 * spacing"/>
    <Variable name="wanted_gain"/>
  </Variables>
  <Tools>
    <Tool name="wanted_gain" type="each" on="these" before="pressure">
      written_overlap = clamp(deepest_overlap, 0, written_overlap);
      let depth = nearness > 0 ? deepest_overlap - written_overlap : 0;
      wanted_gain max= min((max(depth, 0) / (0.08 * spacing))^2, solid_sound * h / (0.6 * spacing * sound_speed()));
    </Tool>
    <Tool name="contact_gain" type="set" before="time_step">
      contact_gain = max(max(wanted_gain, 1), (wanted_gain > 0 ? 1 : 0.9) * contact_gain);
      dt_limit min= contact_gain > 1 ? 0.45 / contact_rate() : inf;
    </Tool>
    <Tool name="acoustic_impedance" type="pairs" on="these" from="fluids" before="pressure">
      let way = normalize(r_ij);
      acoustic_impedance += 2 * m_j * sound_speed() * length(swapped(wall_gradW(r_ij))) * outer(way, way);
    </Tool>
  </Tools>
</Preset>
