<!--
  The forces kick the velocity to the middle of the step, and that velocity then moves both the particles and
  their density. Each sum is evaluated once, and sound is carried stably at a Courant number near 1.
-->
<Preset>
  <Variables>
    <Variable name="dt_before" help="The previous time step"/>
    <Field name="lead" type="vec" help="The increment that extrapolates `u` from the middle of the last step to its end"/>
    <Function name="ahead">dt / 2</Function>
    <Function name="kick_time">(dt_before + dt) / 2</Function>
  </Variables>

  <Include file="parts/forces.xml"/>
  <Tools>
    <Tool name="time_step" type="set" help="Sets the time step `dt` from `dt_limit`">
      dt_before = dt;
      dt = min(dt_limit, courant * h / (top_sound * sound_gain()), step.time_left);
      dt_limit = inf;
    </Tool>
    <Tool name="kick" type="each" on="fluids" where="is_implicit + is_gas == 0">
      u += kick_time() * dudt - lead;
      lead = dt / 2 * dudt;
    </Tool>
    <Anchor name="integrate" help="The case's own fields are integrated from their rates. Solids have their velocities for the continuity equation"/>
  </Tools>
  <Include file="parts/flow.xml"/>
  <Include file="parts/gas.xml"/>
  <Tools>
    <Tool name="drift" type="each" on="fluids" help="Advances the fluid's position and density">
      u += rebound();
      r += dt * u + dr;
      u += lead;
      rho += dt * drhodt;
      rho_recent += dt * (drhodt - rho_recent * sound_gain() / settling_time);
    </Tool>
  </Tools>
  <Include file="parts/state.xml"/>
  <Tools>
    <Anchor name="move" help="The fluid has moved, and solids move next"/>
    <Tool name="neighbours" type="neighbours"/>
    <Tool name="advance" type="advance" help="Advances the time"/>
    <Anchor name="moved" help="All particles are at their new positions, and the neighbour lists are current"/>
  </Tools>

  <!-- Other fields follow the two-step Adams-Bashforth rule. -->
  <ForEachRate>
    <Variables>
      <Field name="rate_before" type="field"/>
    </Variables>
    <Tools>
      <Tool name="integrate" type="each" on="all" after="model.integrate">
        field += dt * (rate + (dt_before > 0 ? dt / (2 * dt_before) : 0) * (rate - rate_before));
        rate_before = rate;
      </Tool>
    </Tools>
  </ForEachRate>
</Preset>
