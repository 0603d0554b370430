<!--
  The divergence of the true stress, 2 mu D: Morris's sum for div(mu grad u), and a tensor for the transposed part. It is
  the force of a dissipation, which at each particle is the weighted sum over its neighbours of |u_ij - A r_ij|^2 and
  2 |D r_ij|^2, with A the gradient that fits them best. So it only ever takes energy, keeps angular momentum, and leaves
  a rigid rotation alone. Far from walls, in a fluid of one viscosity, it is Morris's sum. This form is Sphlume's own.
-->
<Preset>
  <Variables>
    <!-- At a cell Reynolds number over 1000 the term is slight, and Monaghan's cheaper sum will do. -->
    <Variable name="is_viscous" kind="constant" value="case.viscosity_varies > 0 or case.top_viscosity > 1e-4 * c0 * spacing ? 1 : 0"/>
    <Field name="fit_sum" type="mat"/>
    <Field name="fit_basis" type="mat"/>
    <!-- Among even neighbours this is the transposed gradient of velocity. -->
    <Field name="transposed_grad_u" type="mat"/>
    <Function name="fit_weight">-V_seen() * F_ij * pair_viscosity() / (2 * nu_i + 1e-30)</Function>
    <Function name="symmetric" of="A">(A + transpose(A)) / 2</Function>
    <Function name="transposed_part" of="A, basis, B">2 * symmetric(symmetric(A) * basis) * B - A</Function>
    <!-- The neighbours may lie on one line, so the inverse needs a ridge. A biased one would brake a thick fluid that spins.
         A line or a sheet gets a larger ridge, as its determinant would be lost in rounding. -->
    <Function name="flatness" of="basis">max(1 - 10 * det(case.dims * basis / (trace(basis) + 1e-10)), 0)</Function>
    <Function name="ridge" of="basis">(1e-4 + 0.02 * flatness(basis)) * trace(basis) + 1e-10</Function>
    <Function name="inverse_of" of="basis">unbiased_inverse(basis, ridge(basis))</Function>
    <!-- The projection on the directions in which there is no neighbour. The fit is silent there, and is completed as a rotation.
         Any strain would be divided by the ridge, and fling a lone pair apart as it turns. -->
    <Function name="cubed" of="A">A * A * A</Function>
    <Function name="with_rotation" of="A">A - 2 * symmetric(A) * cubed(ridge(fit_basis) * regularised_inverse(fit_basis, ridge(fit_basis)))</Function>
    <Function name="fitted">transposed_part(with_rotation(fit_sum * inverse_of(fit_basis)), fit_basis, inverse_of(fit_basis))</Function>
  </Variables>
  <!-- That needs the leapfrog's kick. -->
  <Include file="parts/implicit_viscosity.xml" if_declared="dt_before"/>
  <Tools>
    <Tool name="viscosity" type="pairs" on="fluids" from="fluids" before="forces">
      dudt += (1 - is_implicit_i) * V_seen() * F_ij * pair_viscosity() * (is_viscous > 0 ? u_ij - lead_ij + (transposed_grad_u_i + transposed_grad_u_j) * r_ij / 2
                                                                  : (case.dims + 2) * dot(u_ij, r_ij) * over_square() * r_ij);
    </Tool>
    <Tool name="fit_sums" type="pairs" on="fluids" from="fluids" before="flow" enabled="is_viscous">
      fit_sum += (1 - is_implicit_i) * fit_weight() * outer(u_ij, separation());
      fit_basis += (1 - is_implicit_i) * fit_weight() * outer(separation(), separation());
    </Tool>
    <Tool name="fit" type="each" on="fluids" after="density" enabled="is_viscous">transposed_grad_u = fitted();</Tool>

    <Tool name="first_fit_sums" type="pairs" on="fluids" from="fluids" run="setup" after="end" enabled="is_viscous">
      fit_sum += fit_weight() * outer(u_ij, r_ij);
      fit_basis += fit_weight() * outer(r_ij, r_ij);
    </Tool>
    <Tool name="first_fit" type="each" on="fluids" run="setup" after="end" enabled="is_viscous">transposed_grad_u = fitted();</Tool>
  </Tools>
</Preset>
