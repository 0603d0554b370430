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

    <!-- An element's own `spacing` is that of its nodes, so these stand for the particles'. -->
    <Function name="particle_spacing">spacing</Function>
    <Function name="particle_volume">spacing^case.dims</Function>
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
  </Variables>
  <Tools>
    <Tool name="acoustic_impedance" type="pairs" on="these" from="fluids" before="pressure">
      let way = normalize(r_ij);
      acoustic_impedance += 2 * m_j * sound_speed() * length(swapped(wall_gradW(r_ij))) * outer(way, way);
    </Tool>
  </Tools>
</Preset>
