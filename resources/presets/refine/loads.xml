<!--
  Each level has the load on its own share of a solid's surface. Where an edge crosses that, the shares do not quite meet,
  since each level spreads a load over its own kernel. The gap times the whole pressure could be as much as the buoyancy of a deep
  body. So on such a solid the coarser level bears a hydrostatic pressure all over, and only the rest is shared out.
  refine/solid.xml chooses that pressure.
-->
<Preset>
  <Variables>
    <Field name="fluid_weight"/>
    <Field name="fluid_moment" type="vec"/>
    <Function name="wetness_of_solid">fluid_weight * spacing^case.dims</Function>
    <!-- Over a whole number of spacings, so that rows of particles sum it exactly; and clear of a face that is flush with the region. -->
    <Function name="load_weight" of="point, level">level > 0 ? clamp(1.125 - case.beyond(point, level) / 2, 0, 1) : 1</Function>
    <Field name="own_share"/>
    <Field name="finer_share"/>

    <!-- For the edge of the next finer level, and for this one's: the part of the hydrostatic load that the coarser of the two takes over,
         and that pressure at the middle of the domain. -->
    <Field name="finer_seam"/>
    <Field name="finer_head"/>
    <Field name="own_seam"/>
    <Field name="own_head"/>
    <Function name="weight_down_to" of="point">case.density * dot(g - case.drive, point - case.origin)</Function>
    <!-- Of the pressure between the fluid's i and the solid's j. Where that is far lower, as in a splash, it is the better guide. -->
    <Function name="hydrostatic_part" of="head">clamp(2 * (head + weight_down_to(r - r_ij / 2)) / max(p_sum(), 1e-20), 0, 1.5)</Function>
    <Function name="taken_over">
      (p_sum() > 0 ? finer_seam_j * hydrostatic_part(finer_head_j) - own_seam_j * hydrostatic_part(own_head_j) : 0)
          * m_i * bulk_of(wall_grad_p()) / rho0_i
    </Function>
  </Variables>
  <Tools>
    <Tool name="way_to_fluid" type="pairs" on="solids" from="fluids" run="always" after="moved">
      fluid_weight += W_ij;
      fluid_moment -= W_ij * r_ij;
    </Tool>
    <!-- A wall is thicker on a coarser level, so its load is shared out by where its surface is. -->
    <Tool name="weights_of_solids" type="each" on="solids" run="always" after="moved">
      let to_fluid = per_weight(fluid_moment, fluid_weight);
      let surface = r + to_fluid - 0.75 * spacing * normalize(to_fluid);
      own_share = load_weight(surface, case.level);
      finer_share = load_weight(surface, case.level + 1);
      ceded = 1 - own_share + finer_share;
      own_weight = case.weight(r, case.level);
      finer_weight = case.weight(r, case.level + 1);
    </Tool>
    <Anchor name="seams" after="moved"/>
    <Tool name="seam_load" type="pairs" on="solids" from="fluids" run="probes" after="moved">seam_load += swapped(taken_over());</Tool>
  </Tools>
</Preset>
