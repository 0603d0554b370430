<!--
  Where a surface cuts the cells, particles are unevenly spread, and pressure would set them moving. Before the
  first step they slide to where they are in balance (after Colagrossi et al. 2012). Those near a free surface stay.
-->
<Preset>
  <Variables>
    <Variable name="packing_rounds" value="200"/>
    <Variable name="round"/>
    <Field name="glide" type="vec"/>
  </Variables>
  <Tools>
    <Tool name="packing" type="while" condition="packing_rounds > round" run="setup" after="begin"
          enabled="case.has_cut_cells">
      <Tool name="packing_sums" type="pairs" on="fluids" from="all">
        fullness += fill();
        crowding += m_j / rho0_j * F_ij * r_ij;
      </Tool>
      <Tool name="packing_surface" type="pairs" on="fluids" from="fluids">least_fullness min= fullness_j;</Tool>
      <Tool name="packing_move" type="each" on="fluids">
        glide = 0.9 * glide - 0.5 * inwardness() * h^2 * crowding;
        r += glide;
        rho += rho0 * dot(g - case.drive, glide) / c0^2;
      </Tool>
      <Tool name="packing_round" type="set">round += 1;</Tool>
    </Tool>
  </Tools>
</Preset>
