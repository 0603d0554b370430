<!-- The kernel is squared, which halves its smoothing. Beside a boundary the mean is of one side alone, and is carried to the point by its slope. -->
<Component element="Temperature" in="Probes" extends="PointProbe">
  <Help>
    A probe of the [temperature](heat.md) in the fluid or in a conducting solid, averaged within about one particle spacing of a point. It reads 0
    where there is neither.
  </Help>

  <Variables>
    <Variable name="weights"/>
    <Variable name="sum"/>
    <Variable name="offset_sum" type="vec"/>
    <Variable name="moment" type="vec"/>
    <Variable name="spread" type="mat"/>
    <Function name="mean_offset">offset_sum / weights</Function>
    <Function name="slope">
      inverse(spread / weights - outer(mean_offset(), mean_offset()) + mat(0.02)) * (moment - sum * mean_offset()) / weights
    </Function>
  </Variables>
  <Require that="case.has_heat > 0">this case has no heat. Give the fluid a 'conductivity' and a 'heat_capacity'.</Require>
  <Tools>
    <Tool name="temperature" type="each" on="fluids, solids" where="is_seen()" run="probes" enabled="case.has_heat">
      let sharp = model.capacity > 0 ? weight() * model.W(length(offset())) / model.W(0) : 0;
      let away = offset() / spacing;
      weights += sharp;
      sum += sharp * common.temperature;
      offset_sum += sharp * away;
      moment += sharp * common.temperature * away;
      spread += sharp * outer(away, away);
    </Tool>
  </Tools>
  <Column value="weights > 0.03 ? sum / weights - dot(slope(), mean_offset()) : 0" unit="K" weight="case.share(at + carried(at))"/>
</Component>
