<!--
  Warns if much of the fluid has been in a gap no wider than the support's radius. Walls on opposite sides of a
  particle take up its support while their gradients cancel. One wall, or a corner, cannot do that.
-->
<Preset>
  <Variables>
    <Function name="is_in_narrows">wall_fraction > 0.1 and 0.5 * wall_fraction > h * length(wall_grad_C) and near_opening == 0</Function>
    <!-- 2 in a particle that is in such a gap, and 1 in one that has been. -->
    <Field name="in_narrows"/>
    <Function name="is_pinched" help="Whether a fluid particle is trapped between solids that may close on it">
      case.has_bodies > 0 and in_narrows > 1
    </Function>
    <!-- The volume of all fluid, and of that which has been in such a gap. -->
    <Variable name="whole_volume"/>
    <Variable name="narrows_volume"/>
    <Variable name="narrows_low" type="vec"/>
    <Variable name="narrows_high" type="vec"/>
  </Variables>
  <Tools>
    <Tool name="in_narrows" type="each" on="fluids" after="momentum">in_narrows = is_in_narrows() ? 2 : min(in_narrows, 1);</Tool>
    <Tool name="if_narrow" type="if" condition="true" every="16" before="end">
      <Tool name="narrows" type="each" on="fluids">
        whole_volume += m / rho0;
        narrows_volume += min(in_narrows, 1) * m / rho0;
        narrows_low min= in_narrows > 1 ? r : vec(inf);
        narrows_high max= in_narrows > 1 ? r : vec(-inf);
      </Tool>
      <Tool name="is_narrow" type="warn" kind="resolution"
            condition="narrows_volume > max(0.05 * whole_volume, 20 * spacing^case.dims) and narrows_high.x >= narrows_low.x">
        {100 * narrows_volume / whole_volume} % of the fluid has been in a gap of {support / spacing} spacings or less, as between {narrows_low} and
        {narrows_high}, so the flow through that will be rough. Use a spacing of at most an eighth of the gap.
      </Tool>
    </Tool>
  </Tools>
</Preset>
