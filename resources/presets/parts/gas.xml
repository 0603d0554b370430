<!--
  A gas beside a liquid has a far higher speed of sound. So within each step it takes short ones for that alone, with the particles where they
  stand (split-explicit steps, after Klemp and Wilhelmson 1978). The two sweeps of the step give its rates, and the short steps add what its own changes of
  pressure and velocity do to those. To these changes, liquids and walls are mirrors.
-->
<Preset>
  <Variables>
    <Variable name="has_gas" kind="constant" value="is_far_lighter(case.least_density) ? 1 : 0"/>
    <Variable name="gas_courant" value="1.1"/>
    <!-- A bulk viscosity, in units of h c. It damps short sound waves, which the other terms come too late for. -->
    <Variable name="gas_damping" value="0.35"/>
    <Variable name="gas_sound"/>
    <Variable name="gas_count"/>
    <Variable name="gas_p_sum"/>
    <Variable name="gas_steps"/>
    <Function name="gas_dt">dt / gas_steps</Function>

    <!-- The gradient of pressure for each unit of the particle's own. -->
    <Field name="own_gradient" type="vec"/>
    <!-- The changes since the step began. -->
    <Field name="gas_du" type="vec"/>
    <Field name="gas_mean_du" type="vec"/>
    <Field name="gas_drho"/>
    <Field name="gas_dp"/>
    <Field name="gas_gradient" type="vec"/>
    <Field name="gas_outflow"/>
  </Variables>
  <Initial on="all">is_gas = has_gas > 0 and 1.0001 * case.least_density > rho0 ? 1 : 0;</Initial>

  <Tools>
    <Tool name="own_gradient" type="pairs" on="fluids" from="fluids" before="forces" enabled="has_gas">own_gradient += density_weight() * V_j() * gradW_ij;</Tool>
    <Tool name="own_gradient_at_walls" type="pairs" on="fluids" from="solids" before="forces" enabled="has_gas">
      own_gradient += is_pressed() ? 0 : 2 * wall_gradW(r_ij);
    </Tool>
    <!-- An even pressure pushes uneven particles about. At a liquid's pressures it would shake those of a gas faster than a step can follow.
         So they feel a small one in its place, which keeps them even. -->
    <Tool name="gas_background" type="each" on="fluids" where="is_gas > 0" before="momentum" enabled="has_gas">
      grad_p -= 2 * interior * (p - 0.03 * rho0 * sound_speed()^2) * grad_C;
    </Tool>
    <Tool name="gas_limit" type="each" on="fluids" where="is_gas > 0" before="limits" enabled="has_gas">
      gas_sound max= sound;
      gas_count += 1;
      gas_p_sum += p;
      // Levels of spacing tell each other their state once in a step, and if sound gets farther meanwhile they raise a wind.
      dt_limit min= case.finest_level > 0 ? 0.9 * h / sound : inf;
      dt_limit min= 0.025 * h^2 / ((1 - is_implicit) * nu + eddy);
      dt_limit min= courant * h / max(top_sound * sound_gain() + 2 * length(u), 1.5 * sound * sqrt(rho0 / case.density));
    </Tool>
    <Tool name="background_p" type="set" after="time_step" enabled="has_gas">background_p = max(gas_p_sum, 0) / max(gas_count, 1);</Tool>
    <Tool name="gas_steps" type="set" after="time_step" enabled="has_gas">gas_steps = max(ceil(dt * gas_sound / (gas_courant * h)), 1);</Tool>

    <Tool name="gas_start" type="each" on="fluids" enabled="has_gas">
      gas_du = 0;
      gas_mean_du = 0;
      gas_drho = 0;
      gas_dp = is_gas * sound * gas_damping * h * drhodt;
    </Tool>
    <Tool name="gas_sound" type="repeat" count="gas_steps" enabled="has_gas">
      <Tool name="gas_gradient" type="pairs" on="fluids" from="fluids" where="is_gas > 0">gas_gradient += V_j() * gas_dp_j * gradW_ij;</Tool>
      <Tool name="gas_kick" type="each" on="fluids" where="is_gas > 0">
        gas_du += gas_dt() * (dudt - (1 - follow_weight) * (gas_gradient + gas_dp * own_gradient) / rho0);
        gas_mean_du += gas_du / gas_steps;
      </Tool>
      <Tool name="gas_outflow" type="pairs" on="fluids" from="fluids" where="is_gas > 0">gas_outflow += F_ij * dot(V_j() * gas_du_j, r_ij);</Tool>
      <Tool name="gas_squeeze" type="each" on="fluids" where="is_gas > 0">
        let rate = drhodt + (1 - follow_weight) * rho0 * (dot(gas_du, own_gradient) - gas_outflow);
        gas_drho += gas_dt() * rate;
        gas_dp = sound * (sound * gas_drho + gas_damping * h * rate);
      </Tool>
    </Tool>
    <Tool name="gas_end" type="each" on="fluids" where="is_gas > 0" enabled="has_gas">
      u += gas_mean_du;
      lead = gas_du - gas_mean_du;
      dudt = gas_du / dt;
      drhodt = gas_drho / dt;
    </Tool>
  </Tools>
</Preset>
