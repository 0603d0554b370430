<!--
  Among uneven particles the gradient of a linear pressure comes out slightly wrong, and a wave that has to rearrange
  them loses over 1 % of its height in each period. This corrects the kernel's gradient with the mean of the pair's
  matrices, so momentum is kept (after Zago et al. 2021). The continuity equation gets the same, so pressure does no
  net work.

  The corrected force has no potential, so it can drive convection in still water. Three rules of Sphlume's own prevent that.
  Only the matrix's shape is corrected, and not its size. Within the support of a free surface nothing is, as the empty part of
  the kernel would pump the top rows. And the correction fades where vorticity lasts, which it does in no wave.
-->
<Preset>
  <Variables>
    <Variable name="correction" value="case.has_waves" help="1 to apply the kernel gradient correction, or 0 to omit it"/>
    <Field name="second_moment" type="mat"/>
    <!-- The correcting matrix, less the identity. Against a wall, a particle of fluid uses its own alone. -->
    <Field name="correction_matrix" type="mat"/>
    <Function name="corrected" of="v">v + 0.5 * ((correction_matrix_i + correction_matrix_j) * v)</Function>
    <Function name="corrected_alone" of="v">(mat(1) + correction_matrix_i) * v</Function>

    <!-- Running means, over about the period of the shortest waves that the spacing carries well. -->
    <Field name="curl_sum" type="axial"/>
    <Field name="mean_curl" type="axial"/>
    <Field name="mean_square_strain"/>
    <Function name="mean_rate">sqrt(case.top_gravity / h) / 20</Function>
    <!-- Truesdell's kinematic vorticity number, which is 1 in simple shear. -->
    <Function name="vorticity_number_squared">dot(mean_curl, mean_curl) / (mean_square_strain + 1e-20)</Function>
  </Variables>
  <Tools>
    <Tool name="moment_of_fluid" type="pairs" on="fluids" from="fluids" before="flow" enabled="correction">
      second_moment -= V_j() * F(length(separation())) * outer(separation(), separation());
      curl_sum += V_j() * F(length(separation())) * cross(u_ij, separation());
    </Tool>
    <Tool name="moment_of_walls" type="pairs" on="fluids" from="solids" before="flow" enabled="correction">
      second_moment -= outer(wall_gradW(separation()), separation());
    </Tool>
    <Tool name="correction" type="each" on="fluids" after="density" enabled="correction">
      mean_curl = mix(mean_curl, curl_sum, min(dt * mean_rate(), 1));
      mean_square_strain = mix(mean_square_strain, strain()^2, min(dt * mean_rate(), 1));
      let whole = (second_moment + transpose(second_moment)) / 2;
      let share = det(whole) > 0.6 ? interior * clamp((0.1 - vorticity_number_squared()) / 0.08, 0, 1) : 0;
      correction_matrix = share > 0 ? share * (pow(det(whole), 1 / case.dims) * inverse(whole) - mat(1)) : 0;
    </Tool>
  </Tools>
</Preset>
