<!--
  Where a surface cuts the cells, particles are unevenly spread, and pressure would set them moving. Before the
  first step they slide to where they are in balance (after Colagrossi et al. 2012). Those near a free surface stay,
  and none goes farther than 0.6 spacings.
-->
<Preset>
  <Variables>
    <Variable name="packing_rounds" value="200"/>
    <Variable name="round"/>
    <Field name="glide" type="vec"/>
    <Field name="travel" type="vec"/>
  </Variables>
  <Tools>
    <Tool name="packing" type="while" condition="packing_rounds > round" run="setup" before="end"
          enabled="case.has_cut_cells">
      <Tool name="packing_fluid" type="pairs" on="fluids" from="fluids">
        fullness += fill();
        crowding += solidity() * F_ij * r_ij;
      </Tool>
      <Tool name="packing_walls" type="pairs" on="fluids" from="solids">
        fullness += wall_fill();
        crowding += wall_gradient(r_ij, screen_i);
        nudge += 0.3 * intrusion();
      </Tool>
      <!-- A lattice has pairs at the very end of the support, which rounding alone would put in or out. -->
      <Tool name="packing_surface" type="pairs" on="fluids" from="fluids">
        least_fullness min= 0.999 * support > length(r_ij) ? fullness_j : inf;
      </Tool>
      <Tool name="packing_move" type="each" on="fluids">
        let wanted = travel + 0.9 * glide + nudge - 0.5 * inwardness() * h^2 * crowding;
        glide = wanted * min(1, 0.6 * spacing / length(wanted)) - travel;
        travel += glide;
        r += glide;
        p += rho0 * dot(g - case.drive, glide);
        rho = rho0 + p / sound^2;
      </Tool>
      <Tool name="packing_round" type="set">round += 1;</Tool>
    </Tool>
  </Tools>
</Preset>
