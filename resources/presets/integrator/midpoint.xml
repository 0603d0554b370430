<!--
  The explicit midpoint rule. The first stage goes half a step, and the rates there then take the whole step
  from its start. Walls stay where they are for both.
-->
<Preset>
  <Variables>
    <Variable name="stage" value="1"/>
    <!-- What the first stage changed. -->
    <Field name="r_half" type="vec"/>
    <Field name="u_half" type="vec"/>
    <Field name="rho_half"/>
    <Field name="rho_recent_half"/>
    <Field name="lead" type="vec" help="The increment that extrapolates `u` from the middle of the last step to its end"/>
    <Function name="ahead">0</Function>
    <Function name="change" of="rate, half">stage == 0 ? dt / 2 * rate : dt * rate - half</Function>
  </Variables>

  <Tools>
    <Tool name="stages" type="stages" count="2" until="staged"/>
    <Anchor name="moved" help="All particles are at their new positions, and the neighbour lists are current"/>
  </Tools>
  <Include file="parts/forces.xml"/>
  <Tools>
    <Tool name="time_step" type="set" help="Sets the time step `dt` from `dt_limit`">
      stage = 1 - stage;
      dt = stage == 0 ? min(dt_limit, courant * h / (top_sound * sound_gain()), step.time_left) : dt;
      dt_limit = stage == 0 ? inf : dt_limit;
    </Tool>
  </Tools>
  <Include file="parts/flow.xml"/>
  <Tools>
    <Anchor name="integrate" help="The case's own fields are integrated from their rates. Solids have their velocities for the continuity equation"/>
    <Tool name="drift" type="each" on="fluids" help="Advances the fluid's position and density">
      u += rebound();
      r_half = change(u, r_half);
      u_half = change(dudt, u_half);
      rho_half = change(drhodt, rho_half);
      r += r_half + dr / 2;
      u += u_half;
      rho += rho_half;
      rho_recent_half = change(drhodt - rho_recent * sound_gain() / settling_time, rho_recent_half);
      rho_recent += rho_recent_half;
    </Tool>
  </Tools>
  <Include file="parts/state.xml"/>
  <Tools>
    <Anchor name="staged"/>
    <Anchor name="move" help="The fluid has moved, and solids move next"/>
    <Tool name="advance" type="advance" help="Advances the time"/>
  </Tools>

  <ForEachRate>
    <Variables>
      <Field name="half" type="field"/>
    </Variables>
    <Tools>
      <Tool name="integrate" type="each" on="all" after="model.integrate">
        half = change(rate, half);
        field += half;
      </Tool>
    </Tools>
  </ForEachRate>
</Preset>
