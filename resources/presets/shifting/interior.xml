<!--
  Moves particles from where they crowd, as fast as the flow strains them (after Sun et al. 2017 and Michel et al.
  2022). Still water, and all within the support of a free surface, is left alone.
-->
<Preset>
  <Variables>
    <Variable name="shift" value="8"/>
    <!-- A lattice that is squeezed into strings is crowded on no side. Close pairs push apart, and a slight drift
         of each particle's own starts the strings buckling. Against a high pressure these two would do work, and stir
         still water, so there they fade. -->
    <Field name="overlap" type="vec"/>
    <Function name="quirk">0.02 * spacing * vec(id * id % 251 / 250 - 0.5)</Function>
  </Variables>
  <Tools>
    <Tool name="overlap" type="pairs" on="fluids" from="all" before="flow">
      overlap += m_j / rho0_j / spacing^case.dims * max(1 - length(apart()) * (1 / spacing), 0) * apart();
    </Tool>
    <!-- The density counts what the moves do to it, but not at an opening, where they mend a crowding that it never
         counted. It is also led slowly to that of the particles themselves, so that no error in the volume adds up. -->
    <Tool name="shift" type="each" on="fluids" after="density">
      let pace = interior * min(strain(), 0.025 / dt);
      let freedom = 1 / (1 + max(p, 0) / (rho0 * (5 * h * pace)^2 + 1e-20));
      let step = dt * shift * pace * (freedom * (1.5 * overlap + quirk()) - h^2 * crowding);
      nudge += step * min(max(leeway + clearance / 2, 0) / (length(step) + 1e-20), 1);
      drhodt += (exposure > 0 ? 0 : interior) * 2 * rho0 * dot(nudge, crowding) / dt + 0.1 * pace * (rho0 * fullness - rho);
    </Tool>
  </Tools>
</Preset>
