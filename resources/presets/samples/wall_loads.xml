<!--
  The part of a solid's `load` that is not the fluid's pressure: friction, the braking of particles that come too near,
  and the water in gaps. A plate's particle has it for each of its sides.
-->
<Preset>
  <Variables>
    <Field name="smooth_load" type="vec"/>
    <Field name="friction_load" type="vec"/>
    <Field name="back_friction_load" type="vec"/>
    <!-- These three are this level's share. -->
    <Field name="own_load" type="vec"/>
    <Field name="front_load" type="vec"/>
    <Field name="back_load" type="vec"/>
    <Field name="side_heat" type="vec"/>
    <!-- A copy, with which `normal` itself need not have room in the fluid. -->
    <Field name="load_normal" type="vec"/>
    <!-- The parts of the kernel before a face in a slit that fluid and solids fill, as point_sums.cl counts them. -->
    <Field name="fluid_before"/>
    <Field name="solid_before"/>
    <Function name="room_before" of="way">-0.04 * spacing > dot(to_face(way), way) ? room_at(to_face(way)) : 0</Function>
  </Variables>
  <Tools>
    <Tool name="load_parts" type="pairs" on="these" from="fluids" run="probes" after="moved"><![CDATA[
      let friction = swapped(-m_i * wall_stress());
      let is_from_back = area_i > 0 and dot(r_ij, normal_i) > 0;
      smooth_load += swapped(wall_load());
      friction_load += is_from_back ? 0 : friction;
      back_friction_load += is_from_back ? friction : 0;
    ]]></Tool>
    <Tool name="in_sampled_slits" type="if" condition="slit_pairs > 0" run="probes" enabled="case.has_motion">
      <Tool name="fluid_before" type="pairs" on="these" from="fluids">fluid_before += room_before(-normalize(slit_load_i));</Tool>
      <Tool name="solid_before" type="pairs" on="these" from="solids">solid_before += room_before(-normalize(slit_load_i));</Tool>
    </Tool>
    <Tool name="load_sides" type="each" on="these" run="probes" after="end">
      // As far as a face in a slit is wet, by the measure of `surface-loads`, its sampled pressure has that of the slit.
      let push = load - smooth_load - (slit_pairs > 0 ? min(2 * fluid_before / max(0.5 - solid_before, 0.1), 1) * slit_load : 0);
      let is_from_back = area > 0 and dot(push, normal) > 0;
      own_load = (1 - ceded) * load + seam_load;
      front_load = (1 - ceded) * (friction_load + (is_from_back ? 0 : push));
      back_load = (1 - ceded) * (back_friction_load + (is_from_back ? push : 0));
      load_normal = normal;
      side_heat = (1 - ceded) * wet_heat;
    </Tool>
  </Tools>
</Preset>
