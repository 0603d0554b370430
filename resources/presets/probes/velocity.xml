<!-- The fluid's mean velocity round the point. The kernel is squared, which halves its smoothing. In air it reads 0. -->
<Preset>
  <Include file="sample.xml"/>
  <Variables>
    <Variable name="sum" type="vec"/>
    <Variable name="sum_of_weights"/>
    <Function name="extent">0</Function>
  </Variables>
  <Tools>
    <Tool name="velocity" type="each" on="fluids" where="is_seen()" run="probes">
      let sharp = weight() * model.W(length(offset())) / model.W(0);
      sum += sharp * u;
      sum_of_weights += sharp;
    </Tool>
  </Tools>
  <Column value="wetness() > 0.05 ? sum / sum_of_weights : 0"/>
</Preset>
