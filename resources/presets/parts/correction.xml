<!--
  Among uneven particles the gradient of a linear pressure comes out slightly wrong, and a wave that has to rearrange
  them loses over 1 % of its height in each period. This corrects the kernel's gradient with the mean of the pair's
  matrices, so momentum is kept (after Zago et al. 2021). The continuity equation gets the same, so pressure does no
  net work. Only the matrix's shape is corrected, not its size: with the size too, still water starts to convect.
  Where much of the kernel is empty the correction would feed the wave, and there it is left out.
-->
<Preset>
  <Variables>
    <Variable name="correction" value="case.has_waves" help="1 to apply the kernel gradient correction, or 0 to omit it"/>
    <Field name="second_moment" type="mat"/>
    <!-- The correcting matrix, less the identity. Against a wall, a particle of fluid uses its own alone. -->
    <Field name="correction_matrix" type="mat"/>
    <Function name="corrected" of="v">v + 0.5 * ((correction_matrix_i + correction_matrix_j) * v)</Function>
    <Function name="corrected_alone" of="v">(mat(1) + correction_matrix_i) * v</Function>
  </Variables>
  <Tools>
    <Tool name="moment_of_fluid" type="pairs" on="fluids" from="fluids" before="flow" enabled="correction">
      second_moment -= V_j() * F(length(separation())) * outer(separation(), separation());
    </Tool>
    <Tool name="moment_of_walls" type="pairs" on="fluids" from="solids" before="flow" enabled="correction">
      second_moment -= outer(wall_gradW(separation()), separation());
    </Tool>
    <Tool name="correction" type="each" on="fluids" after="density" enabled="correction">
      let whole = (second_moment + transpose(second_moment)) / 2;
      let share = min((det(whole) - 0.6) / 0.01, 1);
      correction_matrix = share > 0 ? share * (pow(det(whole), 1 / case.dims) * inverse(whole) - mat(1)) : 0;
    </Tool>
  </Tools>
</Preset>
