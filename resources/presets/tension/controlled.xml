<!--
  Under suction, the sum of pressures pulls particles into clumps and opens voids. Away from a free surface it gives
  way to their difference (Sun et al. 2018).
-->
<Preset>
  <Tools>
    <Tool name="tension" type="each" on="fluids" before="momentum">
      grad_p -= 2 * interior * min(p, 0) * crowding;
    </Tool>
  </Tools>
</Preset>
