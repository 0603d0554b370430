<!--
  A plate is thinner than the kernel, so the fluid on its two sides would meet. A particle knows which side it
  is on, and takes those on the other for part of the wall. In a case with no plate all this folds away.
-->
<Preset>
  <Variables>
    <Field name="thin" value="cell.thin"/>
    <Field name="side_sum" type="vec"/>
    <Field name="side" type="vec"/>
    <!-- The acceleration from the particles that stand in for the wall. -->
    <Field name="behind" type="vec"/>
    <Function name="is_hidden">-0.3 > dot(side_i, side_j) and dot(r_ij, side_ij) > 0</Function>
  </Variables>
  <Tools>
    <Tool name="sides" type="pairs" on="fluids" from="solids" run="always" before="wall_sums" enabled="case.has_plates">
      let height = dot(r_ij, normal_j);
      let is_over = thin_j > 0 and (0.8 * spacing)^2 > dot(r_ij, r_ij) - height^2;
      side_sum += (is_over ? (0 > height ? -W_ij : W_ij) : 0) * normal_j;
    </Tool>
    <Tool name="side" type="each" on="fluids" run="always" after="walls" enabled="case.has_plates">
      side = normalize(side_sum);
    </Tool>
    <Tool name="behind" type="pairs" on="fluids" from="fluids" before="forces" enabled="case.has_plates">
      let sum = is_hidden() ? wall_pressure(2 * p_i - rho0_i * dot(g, r_ij), interior_i) : 0;
      grad_p += m_j / rho0_j * F_ij * sum * r_ij;
      behind -= m_j / rho0_j * F_ij * sum / rho0_i * r_ij;
    </Tool>
  </Tools>
</Preset>
