<!-- Small definitions that the default model, bodies and openings have in common. -->
<Preset>
  <Variables>
    <Field name="is_opening" help="1 for the buffer particles behind an inlet or an outlet"/>
    <!-- The room that the particle j takes up at rest. -->
    <Function name="room_j">swapped(bulk_of(m / rho0))</Function>
    <!-- A Shepard mean, which is 0 where there are no neighbours. -->
    <Function name="per_weight" of="sum, weight">weight > 1e-9 * W(0) ? sum / weight : 0</Function>
    <!-- The normal n of a plate, turned to the side of `away`. -->
    <Function name="towards" of="away, n">dot(away, n) >= 0 ? n : -n</Function>
    <!-- 1 / r^2, kept finite for particles that coincide. -->
    <Function name="over_square">1 / (dot(r_ij, r_ij) + 1e-4 * h^2)</Function>
    <!-- Whether the solid's particle j is on a face, and not at an edge. -->
    <Function name="is_flat">dot(normal_j, normal_j) > 0</Function>
    <!-- The inverse of the mass that the body has at all its contacts together. A wall has 0. -->
    <Field name="inverse_mass"/>
    <!-- How far a particle's surface is from its centre. At an edge, which has no normal, `inset` reaches to the cell's corner. -->
    <Function name="thickness" of="inset, plate, n">
      plate > 0 ? max(inset, 0.25 * spacing) : dot(n, n) > 0 ? inset : min(inset, 0.5 * spacing)
    </Function>
    <Function name="is_outer" of="inset, plate">inset >= 0 and inset + plate > 0</Function>
    <Function name="flat_part" of="v, n">v - dot(v, n) * n</Function>
    <Function name="at_most" of="v, size">v * min(size / (length(v) + 1e-30), 1)</Function>
    <!-- The inverse of a matrix that may be singular, with a ridge on its diagonal (Tikhonov). Two iterations more take back its bias where that can be done. -->
    <Function name="regularised_inverse" of="A, ridge_size">inverse(A + mat(ridge_size))</Function>
    <Function name="iterated_twice" of="B, ridge_size">B + ridge_size * B * (B + ridge_size * B * B)</Function>
    <Function name="unbiased_inverse" of="A, ridge_size">iterated_twice(regularised_inverse(A, ridge_size), ridge_size)</Function>
  </Variables>
</Preset>
