<!--
  Moves particles from where they crowd, as fast as the flow strains them (after Sun et al. 2017 and Michel et al.
  2022). Still water, and all within the support of a free surface, is left alone.
-->
<Preset>
  <Variables>
    <Variable name="shift" value="8"/>
  </Variables>
  <Tools>
    <Tool name="shift" type="each" on="fluids" after="density">
      nudge -= interior * min(shift * strain() * dt, 0.2) * h^2 * crowding;
    </Tool>
  </Tools>
</Preset>
