<!-- What passes between an elastic solid's particles, which the fluid meets, and its nodes, which carry its stress. -->
<Preset>
  <Variables>
    <!-- From the nodes. The gradient is that of the displacement, by the place where a point was written. -->
    <Field name="displacement" type="vec" nodes="displacement"/>
    <Field name="node_velocity" type="vec" nodes="u"/>
    <Field name="node_gradient" type="mat"/>
    <Field name="surface_gradient" type="mat" nodes="node_gradient"/>
    <Field name="stress" type="mat"/>
    <Field name="von_mises"/>

    <!-- To the nodes: a force; and one for each unit of speed that they gain within a step, by which the fluid resists. -->
    <Field name="surface_load" type="vec"/>
    <Field name="surface_impedance" type="mat"/>
    <Field name="node_load" type="vec" particles="surface_load"/>
    <Field name="node_impedance" type="mat" particles="surface_impedance"/>

    <!-- An element's own `spacing` is that of its nodes, so these stand for the particles'. -->
    <Function name="pitch">spacing</Function>
    <Function name="room">spacing^case.dims</Function>
    <!-- Vibrations that are quicker than the fluid's step would go into it as sound. A part of its acoustic impedance takes them
         away, or they would come back as slow ones and grow. That also acts as a layer of fluid, which a light solid needs to be stable. -->
    <Function name="impedance" of="density">
      is_outer(inset, area) ? (0.6 + 4 * clamp(2 - density / max(case.density, 1e-6), 0, 2)) * sound_speed() * spacing^(2 * case.dims - 1) * entrained_density() : 0
    </Function>
  </Variables>
</Preset>
