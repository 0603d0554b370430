<!--
  An opening that holds a velocity, or a discharge. To the fluid it is a wall that moves so. It gives way to sound as more
  fluid would, against a spring that keeps it near its place.
-->
<Preset>
  <Include file="opening.xml"/>
  <Variables>
    <Variable name="has_discharge" kind="constant"/>
    <Function name="velocity" of="r" type="vec">0</Function>
    <Function name="discharge" type="float">0</Function>

    <!-- What it foresees for the run, from which the model takes its sound speed. A discharge is quickest through the part of the
         opening that is under its lowest level, which counts as at least a twentieth. -->
    <Variable name="least_velocity" type="vec" kind="fact"/>
    <Variable name="most_velocity" type="vec" kind="fact"/>
    <Variable name="largest_velocity" kind="fact"/>
    <Variable name="quickest_velocity" kind="fact"/>
    <Variable name="largest_discharge" kind="fact"/>
    <Variable name="quickest_discharge" kind="fact"/>
    <Variable name="least_level" kind="fact"/>
    <Function name="least_open_share">has_level > 0 ? clamp((least_level - sill) / (soffit - sill), 0.05, 1) : 1</Function>
    <Function name="foreseen_speed">has_discharge > 0 ? largest_discharge / (area * least_open_share()) : largest_velocity</Function>
    <Function name="foreseen_low_velocity">has_discharge > 0 ? foreseen_speed() * inward : least_velocity</Function>
    <Function name="foreseen_high_velocity">has_discharge > 0 ? foreseen_speed() * inward : most_velocity</Function>
    <!-- In a full duct, all the fluid has to be brought up to speed with the opening. -->
    <Function name="foreseen_acceleration">has_discharge > 0 ? quickest_discharge / area : quickest_velocity</Function>
    <Function name="foreseen_pressure_if_full">fluid_density * foreseen_acceleration() * reach</Function>

    <!-- Sums over the part of the opening that has fluid in front, and over that with a pressure too. -->
    <Variable name="wet_area"/>
    <Variable name="thrust"/>
    <Variable name="loaded_area"/>
    <Variable name="head_sum"/>

    <!-- It gives way at this speed, and has by this far. The spring that holds it is as stiff as a part of the fluid. -->
    <Variable name="yielding"/>
    <Variable name="yielded"/>
    <Variable name="rest_pressure"/>
    <Function name="spring_length">0.65 * min(reach, max(model.volume / area, thickness))</Function>

    <!-- A discharge passes under the level of the fluid in front. It comes in no shallower than its critical depth. -->
    <Variable name="head"/>
    <Variable name="area_under"/>
    <Function name="flow_in">(is_inlet > 0 ? 1 : -1) * discharge()</Function>
    <Function name="critical_depth">cbrt((max(flow_in(), 0) * (soffit - sill) / area)^2 / (gravity() + 1e-20))</Function>
    <Function name="surface">has_level > 0 ? level() : max(head, sill + max(critical_depth(), spacing))</Function>
    <Function name="open_share">gravity() > 0 ? share_under(surface()) : 1</Function>
    <Function name="mean_speed">max(flow_in() / (area_under + 1e-9 * area), gravity() > 0 and soffit > surface() ? -sqrt(gravity() * (surface() - sill)) : -inf)</Function>

    <!-- Fluid that leaves does not quite keep up with the columns. What is owed is made up within four spacings of travel. -->
    <Variable name="asked_in"/>
    <Variable name="asked_out"/>
    <Variable name="owed"/>
    <Variable name="counted"/>
    <Variable name="counted_at"/>
    <!-- The mass that the discharge has asked for; and the same without its sign. -->
    <Variable name="due"/>
    <Variable name="due_in_all"/>
    <Function name="catch_up">1 - owed / (4 * spacing * fluid_density * (wet_area + 1e-9 * area))</Function>
  </Variables>
  <Tools>
    <Tool name="survey" type="each" on="these" where="is_first()" run="always" before="model.openings">
      let loaded = p > 0 ? model.section * model.is_wet() : 0;
      wet_area += model.section * model.is_wet();
      thrust += model.section * model.is_wet() * p;
      loaded_area += loaded;
      head_sum += loaded * (dot(r, case.up) + p / (model.rho0 * gravity() + 1e-20));
    </Tool>
    <Tool name="radiate" type="set" run="always" before="model.openings">
      let face_pressure = thrust / (wet_area + 1e-9 * area);
      let elapsed = has_begun * (t - counted_at);
      let modulus = fluid_density * model.sound_speed()^2;
      // The spring slips past a strain of 1.5 %, which bounds the mass that it can hold back.
      rest_pressure = has_begun > 0 ? clamp(rest_pressure, face_pressure - 0.015 * modulus, face_pressure + 0.015 * modulus) : face_pressure;
      let excess = (face_pressure - rest_pressure) / modulus - yielded / spring_length();
      yielding = mix(yielding, excess * model.sound_speed() / 1.1, 0.5);
      yielded += elapsed * yielding;
      let most_owed = asked_out > 0 ? 2 * spacing * fluid_density * wet_area : 0;
      owed = clamp(owed + (has_begun > 0 ? elapsed * fluid_density * (asked_in - asked_out) - (passed + passing - counted) : 0), -most_owed, most_owed);
      due = has_begun > 0 ? due + elapsed * fluid_density * flow_in() : passed + passing;
      due_in_all += elapsed * fluid_density * abs(flow_in());
      counted = passed + passing;
      counted_at = t;
      let found = loaded_area > 0 and gravity() > 0 ? head_sum / loaded_area : sill;
      head = mix(head, found, has_begun > 0 ? min(dt * sqrt(gravity() / max(head - sill, spacing)), 1) : 1);
    </Tool>
    <Tool name="area_under" type="each" on="these" where="is_first()" run="always" before="model.openings" enabled="has_discharge">
      area_under += model.section * open_share();
    </Tool>
    <Tool name="drive" type="each" on="these" run="always" before="model.openings">
      let share = has_discharge > 0 ? open_share() : 1;
      let asked = share * ((has_discharge > 0 ? mean_speed() * inward : velocity(foot())) - yielding * inward);
      u = asked + min(dot(asked, inward), 0) * (catch_up() - 1) * inward;
      let speed = dot(u, inward);
      model.is_source = speed >= 0 and (is_inlet > 0 or has_discharge > 0 or model.is_wet() > 0.5) ? 1 : 0;
      model.face_speed = model.is_source > 0 ? speed : mix(-model.face_height * 0.1 * model.sound_speed() / h, following(speed), model.is_wet());
      let flow = is_first() ? model.section * dot(asked, inward) * (model.is_source > 0 or has_discharge > 0 ? 1 : model.is_wet()) : 0;
      asked_in += max(flow, 0);
      asked_out += max(-flow, 0);
    </Tool>
    <Tool name="falls_short" type="warn" kind="mass" every="16" before="end" enabled="has_discharge"
          condition="abs(due - counted) > 0.05 * due_in_all + 3 * spacing * fluid_density * area">
      this opening has passed {abs(counted)} kg, where its 'discharge' asks for {abs(due)}. There is too little water in
      front of it, or its 'level' is under its sill. Ask for less, or give an outlet a 'level' instead.
    </Tool>
    <!-- Under water, the block has fluid at its sides and its back too. -->
    <Tool name="keep_out" type="each" on="fluids" where="is_inside() and -0.7 * spacing > height()" before="model.move">
      r -= dt * (u - model.lead) + model.dr;
      u = 0;
    </Tool>
  </Tools>
</Preset>
