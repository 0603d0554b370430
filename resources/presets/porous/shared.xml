<!--
  Flow through porous zones, averaged over their pores. A zone is marked by particles that stand still, and the fluid takes
  its properties from them through the kernel. A particle of fluid keeps its mass, and so takes up more room as it goes in.
  Its `u` is the mean velocity in the pores, and its `p` the pressure there.
-->
<Preset>
  <Variables>
    <!-- Of a zone's particle. Its linear resistance has a part that goes with the fluid's viscosity. -->
    <Field name="zone_solid"/>
    <Field name="zone_linear"/>
    <Field name="zone_viscous"/>
    <Field name="zone_quadratic"/>
    <Field name="zone_added_mass"/>
    <Field name="opening_count"/>
    <!-- Of a particle of fluid: the sums of those, and how much of its kernel is in solids, where no zone is. -->
    <Field name="solid_sum"/>
    <Field name="linear_sum"/>
    <Field name="quadratic_sum"/>
    <Field name="added_mass_sum"/>
    <Field name="walled_sum"/>
    <Function name="zone_weight">m_j / rho0_j * W_ij</Function>
    <Function name="zone_mean" of="sum">sum / max(1 - walled_sum, 0.1)</Function>
    <Variable name="most_solid" levels="coarsest"/>
  </Variables>
  <Tools>
    <Tool name="most_solid" type="each" on="these" run="setup" after="begin">most_solid max= zone_solid;</Tool>
    <!-- An opening passes plain fluid, so next to one a zone keeps its resistance and gives up its solid. -->
    <Tool name="find_openings" type="pairs" on="these" from="solids" run="setup" before="end">opening_count += is_opening_j;</Tool>
    <Tool name="clear_openings" type="each" on="these" where="opening_count > 0" run="setup" before="end">zone_solid = 0;</Tool>
    <Tool name="zone_sums" type="pairs" on="fluids" from="these" run="always" after="end">
      solid_sum += zone_weight() * zone_solid_j;
      linear_sum += zone_weight() * (zone_linear_j + zone_viscous_j * (nu_i > 0 ? nu_i : 1e-6));
      quadratic_sum += zone_weight() * zone_quadratic_j;
      added_mass_sum += zone_weight() * zone_added_mass_j;
    </Tool>
    <Tool name="walled_sum" type="pairs" on="fluids" from="solids" run="always" after="end">walled_sum += zone_weight();</Tool>
    <Tool name="solid_fraction" type="each" on="fluids" run="always" after="end">solid_fraction = min(zone_mean(solid_sum), most_solid);</Tool>
    <!-- The fluid's shapes have filled the stones too. -->
    <Tool name="pore_mass" type="each" on="fluids" run="setup" after="end">m *= 1 - solid_fraction;</Tool>

    <!-- The drag is partly implicit, so that no resistance shortens the step. A steady flow meets all of it. -->
    <Tool name="porous_drag" type="each" on="fluids" before="limits">
      let porosity = 1 - solid_fraction;
      let rate = porosity * (zone_mean(linear_sum) + zone_mean(quadratic_sum) * porosity * length(u));
      dudt = (dudt - rate * u) / (1 + zone_mean(added_mass_sum) + 2 * rate * h / sound_of());
    </Tool>
  </Tools>
</Preset>
