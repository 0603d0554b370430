<!--
  Smagorinsky's eddy viscosity for the scales below the kernel's (Di Mascio et al. 2017). It makes up only what the
  physical viscosity lacks, so a flow that is resolved gets none. Towards a wall it gives way to the boundary layer's.
-->
<Preset>
  <Variables>
    <Variable name="smagorinsky" value="0.12" help="The Smagorinsky constant"/>
    <!-- Where the velocity changes within h by a fair part of the top speed, the flow is breaking. The eddies
         that are lost there are far stronger than an inertial range's, so the mixing length grows, up to threefold,
         unless viscosity resolves the flow without that. This is Sphlume's own, and its 30 was set on the dam break against a box. -->
    <Function name="breaking">sqrt(1 + min(30 * strain() * filter_ratio * h / top_speed(), 8))</Function>
    <Function name="mixing_length">min(smagorinsky * filter_ratio * support * breaking(), kappa * layer_distance)</Function>
    <!-- The most that the step of sound carries stably. -->
    <Function name="most_eddy">(is_gas > 0 ? 0.02 : 0.04) * filter_ratio * h * sound_speed()</Function>
  </Variables>
  <Include file="parts/boundary_layer.xml"/>
  <Tools>
    <Tool name="eddy_force" type="pairs" on="fluids" from="fluids" before="forces">dudt += monaghan_viscosity(eddy_i + eddy_j);</Tool>
    <Tool name="eddy" type="each" on="fluids" after="density">
      eddy = min(max(mixing_length()^2 * strain() - breaking()^2 * nu, layer_eddy), most_eddy());
    </Tool>
  </Tools>
</Preset>
