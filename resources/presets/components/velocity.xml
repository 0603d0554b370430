<!-- The kernel is squared, which halves its smoothing. -->
<Component element="Velocity" extends="PointProbe">
  <Help>A probe of the fluid's velocity, averaged within about one particle spacing of a point. It reads 0 when dry.</Help>

  <Variables>
    <Variable name="sum" type="vec"/>
    <Variable name="sum_of_weights"/>
  </Variables>
  <Tools>
    <Tool name="velocity" type="each" on="fluids" where="is_seen()" run="probes">
      let sharp = weight() * model.W(length(offset())) / model.W(0);
      sum += sharp * u;
      sum_of_weights += sharp;
    </Tool>
  </Tools>
  <Column value="wetness() > 0.05 ? sum / sum_of_weights : 0" unit="m/s" weight="case.share(at + carried(at))"/>
</Component>
