<!--
  Under suction, the sum of pressures pulls particles into clumps and opens voids. Away from a free surface it gives
  way to their difference (Sun et al. 2018). That keeps no momentum among uneven particles, so it is left out in gaps,
  where walls take up much of the kernel and their gradients cancel. Beside a wall, the wall bears its reaction.

  An even pressure makes the lattice as stiff as a jelly, which holds a bubble in its shape. So suction counts from the mean pressure of any gas.
-->
<Preset>
  <Tools>
    <Tool name="tension" type="each" on="fluids" before="momentum">
      let is_clear = near_opening > 0 ? 1 : clamp((0.25 - wall_fraction + 1.6 * spacing * length(wall_grad_C)) / 0.15, 0, 1);
      let change = -2 * (1 - is_gas) * interior * is_clear * min(p, background_p) * grad_C;
      grad_p += change;
      unpaired_grad_p = change / max(wall_fraction, 0.05);
    </Tool>
  </Tools>
</Preset>
