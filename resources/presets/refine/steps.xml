<!-- A finer level takes equal steps to the end of the coarser one's, which is chosen to be a whole number of those. -->
<Preset>
  <Variables>
    <Variable name="natural_dt"/>
    <Variable name="finer_dt" finer="natural_dt"/>
    <Variable name="coarser_dt" coarser="dt"/>
    <Function name="is_last_step">dt > 0.9999 * step.time_left</Function>
  </Variables>
  <Tools>
    <Tool name="fit_step" type="set" before="time_step">
      let own = min(dt_limit, courant * h / (top_sound * sound_gain()));
      // The finer level's limit may fall a little meanwhile.
      natural_dt = finer_dt > 0 ? min(own, 0.99 * max(round(own / finer_dt), 1) * finer_dt) : own;
      dt_limit = has_coarser() ? step.time_left / max(ceil(step.time_left / natural_dt - 1e-4), 1) : natural_dt;
    </Tool>
    <!-- For parts/energy.xml. Here it needs no launch of its own, and no wait. -->
    <Tool name="work_of_levels" type="set" before="neighbours" enabled="has_coarser()">
      own_work_from_here = own_work + finer_own_work;
      solids_work_from_here = solids_work + finer_solids_work;
    </Tool>
  </Tools>
</Preset>
