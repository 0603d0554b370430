<!-- Whether the edge of the next finer level crosses this solid, and the hydrostatic pressure that fits there. See loads.xml. -->
<Preset>
  <Variables>
    <Variable name="seam_size"/>
    <Variable name="seam_sum"/>
    <Variable name="seam"/>
    <Variable name="seam_head"/>
    <Variable name="coarser_seam" coarser="seam"/>
    <Variable name="coarser_head" coarser="seam_head"/>
  </Variables>
  <Tools>
    <!-- With the values that the finer level has had in this step. -->
    <Tool name="seams" type="each" on="these" before="model.seams">
      model.finer_seam = seam * model.finer_share;
      model.finer_head = seam_head;
      model.own_seam = coarser_seam * model.own_share;
      model.own_head = coarser_head;
    </Tool>
    <Tool name="seam_sums" type="each" on="these" where="model.fluid_weight > 0" run="always" before="model.seams" enabled="model.has_finer()">
      let weight = model.finer_share * (1 - model.finer_share) * model.wetness_of_solid();
      seam_size += weight;
      seam_sum += weight * (p - model.weight_down_to(r));
    </Tool>
    <!-- The levels take their loads at different times, so the pressure must change slowly. -->
    <Tool name="seam" type="set" run="always" before="model.seams" enabled="model.has_finer()">
      let haste = seam > 0 ? dt * model.top_speed() / max(case.breadth, 10 * h) : 1;
      seam_head = seam_size > 0 ? mix(seam_head, seam_sum / seam_size, haste) : seam_head;
      seam = clamp(seam_size / 0.02 - 0.1, 0, 1);
    </Tool>
    <Tool name="first_seams" type="each" on="these" run="setup" before="model.seams">
      model.finer_seam = seam * model.finer_share;
      model.finer_head = seam_head;
      model.own_seam = coarser_seam * model.own_share;
      model.own_head = coarser_head;
    </Tool>
  </Tools>
</Preset>
