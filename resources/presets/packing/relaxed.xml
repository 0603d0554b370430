<!--
  Where a surface cuts the cells, particles are unevenly spread, and pressure would set them moving. Before the
  first step they slide to where they are in balance (after Colagrossi et al. 2012). None goes farther than 1.5 spacings,
  or 0.4 of the way to a plate. Those near a free surface stay, unless it is level and at rest: then rows of imagined
  particles over it complete their kernels, and only the top two rows at a waterline stay.
-->
<Preset>
  <Variables>
    <Variable name="packing_rounds" value="400" help="The greatest number of particle packing iterations before the first step"/>
    <Variable name="round"/>
    <Field name="glide" type="vec"/>
    <Field name="travel" type="vec"/>

    <!-- The largest difference from a neighbour's pressure that is not hydrostatic. -->
    <Field name="imbalance"/>
    <!-- What the walls above the waterline add to kernel_support and to grad_C. -->
    <Field name="dry_support"/>
    <Field name="dry_grad_C" type="vec"/>
    <Function name="weight_of_row">rho0 * length(g - case.drive) * spacing</Function>
    <!-- Ring n of imagined row k: its height above the particle, its radius, and its volume times F. -->
    <Function name="row_height" of="k">(p / (weight_of_row() + 1e-20) + k + 0.5) * spacing</Function>
    <Function name="is_at_waterline"><![CDATA[dry_support > 0.001 and row_height(0) < 2.2 * spacing]]></Function>
    <Function name="ring_radius" of="n">(n + 0.5) * support / 12</Function>
    <Function name="ring" of="k, n">
      spacing * support / 12 * (case.dims == 2 ? 2 : 2 * pi * ring_radius(n)) * F(min(sqrt(row_height(k)^2 + ring_radius(n)^2), support))
    </Function>
  </Variables>
  <Tools>
    <Tool name="packing" type="while" condition="packing_rounds > round" run="setup" before="end"
          enabled="case.has_cut_cells + case.has_plates">
      <Tool name="packing_fluid" type="pairs" on="fluids" from="fluids">
        kernel_support += V_arranged() * support_of(r_ij);
        grad_C += V_arranged() * F_ij * r_ij;
        imbalance max= V_seen() > 0 ? abs(p_ij - rho0_i * dot(g - case.drive, r_ij)) : 0;
      </Tool>
      <Tool name="packing_walls" type="pairs" on="fluids" from="solids">
        kernel_support += wall_support();
        grad_C += arranged_gradW();
        dr += 0.3 * intrusion();
        dry_support += (1 - wetness(p_sum(), r_ij)) * wall_support();
        dry_grad_C += (1 - wetness(p_sum(), r_ij)) * arranged_gradW();
      </Tool>
      <Tool name="packing_level" type="each" on="fluids" where="not has_layers() and 0.01 * weight_of_row() > imbalance and support > row_height(0)">
        kernel_support -= dry_support + series(k, column_points, series(n, 12, ring(k, n) * (row_height(k)^2 + ring_radius(n)^2))) / case.dims;
        grad_C -= dry_grad_C + series(k, column_points, series(n, 12, ring(k, n) * row_height(k))) * case.up;
      </Tool>
      <!-- A lattice has pairs at the very end of the support, which rounding alone would put in or out. -->
      <Tool name="packing_surface" type="pairs" on="fluids" from="fluids"><![CDATA[
        least_support min= length(r_ij) < 0.999 * support ? kernel_support_j : inf;
      ]]></Tool>
      <Tool name="packing_move" type="each" on="fluids">
        let wanted = travel + 0.9 * glide + dr - 0.5 * (is_at_waterline() ? 0 : inwardness()) * h^2 * grad_C;
        let reached = wanted * min(1, 1.5 * spacing / length(wanted));
        let first_height = plate_height - dot(travel, plate_normal);
        glide = reached + plate_cover * max(-dot(reached, plate_normal) - 0.4 * first_height, 0) * plate_normal - travel;
        plate_height += dot(glide, plate_normal);
        travel += glide;
        r += glide;
        p += rho0 * dot(g - case.drive, glide);
        rho = rho0 + p / sound^2;
      </Tool>
      <Tool name="packing_round" type="set">round += 1;</Tool>
    </Tool>
  </Tools>
</Preset>
