<!-- What loads.xml gives the probes, bodies need in every step. -->
<Preset>
  <Tools>
    <Tool name="body_seam_load" type="pairs" on="these" from="fluids" after="body_load">body_seam_load += swapped(taken_over());</Tool>
  </Tools>
</Preset>
