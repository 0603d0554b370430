<!--
  An opening that holds a pressure, or a level. To the fluid it is a surface with that pressure on it, so it does no other
  work. Waves leave through it as they would along more of the same channel: the pressure rises by the channel's
  impedance times the flow that the fluid in front is giving up from its store. That is 0 in any steady flow, and for
  sound in any flow that keeps its volume.
-->
<Preset>
  <Include file="opening.xml"/>
  <Variables>
    <Function name="pressure" of="r" type="float">0</Function>
    <Function name="weight">fluid_density * gravity()</Function>
    <Function name="asked" of="point">
      has_level > 0 ? weight() * max(level() - dot(point, case.up), 0) : pressure(point) - case.ambient
    </Function>
    <Function name="slant">case.up - dot(case.up, inward) * inward</Function>

    <!-- What it foresees for the run, from which the model takes its sound speed. A level has the air's pressure on it, and the
         weight of its water on the sill. -->
    <Variable name="first_pressure" kind="fact"/>
    <Variable name="least_pressure" kind="fact"/>
    <Variable name="most_pressure" kind="fact"/>
    <Variable name="most_level" kind="fact"/>
    <Function name="starting_pressure">has_level > 0 ? 0 : first_pressure</Function>
    <Function name="foreseen_pressure">
      has_level > 0 ? fluid_density * abs(dot(g, case.up)) * (most_level - sill) : max(most_pressure - case.ambient, case.ambient - least_pressure)
    </Function>

    <!-- Over the opening: the least and the most that is asked; the level that this means; the area under that; the
         wet area; and the flow that comes in. -->
    <Variable name="least"/>
    <Variable name="most"/>
    <Variable name="head"/>
    <Variable name="area_under"/>
    <Variable name="wet_area"/>
    <Variable name="flow_in"/>
    <Variable name="has_waterline"/>
    <Function name="depth">most / (weight() + 1e-20) + spacing / 2</Function>
    <Function name="celerity">sqrt(gravity() * depth())</Function>

    <!-- Waves on the surface. The flow that would come in if nothing were being stored, and the rise of the level. -->
    <Function name="through_flow">
      flow_in - model.inflow + dot(model.inflow_moment - model.inflow * (middle - case.origin) + model.transport, inward) / reach
    </Function>
    <Variable name="mean_flow"/>
    <Variable name="rise"/>
    <!-- The mean is slow to follow a wave, and quick once more water has passed than a wave would bring. -->
    <Variable name="surplus"/>
    <Function name="wave_volume">area_under * min(depth(), reach / 16)</Function>
    <Function name="slow_time">2.5 * reach / celerity()</Function>
    <Function name="mean_rate">(1 + 8 * clamp(abs(surplus) / wave_volume() - 1, 0, 1)) / slow_time()</Function>
    <!-- A change that this opening, the others and the whole reach have in common stores nothing, so it is no wave. The mean
         follows that at once, or the openings would hold back a flow that their levels drive. -->
    <Function name="minmod" of="a, b">clamp(a, min(b, 0), max(b, 0))</Function>
    <Function name="common_change">
      minmod(minmod(flow_in - mean_flow, flow_in - model.inflow - mean_flow), through_flow() - mean_flow)
    </Function>

    <!-- Sound. The integral of the pressure along the way in, which counts for nothing at the far end. -->
    <Function name="profile">
      has_radius > 0 ? max(1 - dot(place(), place()), 0) : bump(place().x) * bump(place().y) * bump(dot(place(), case.vertical) * (case.dims - 2))
    </Function>
    <Function name="bump" of="x">max(1 - x^2, 0)</Function>
    <Variable name="profile_area"/>
    <Variable name="store"/>
    <Variable name="earlier_store"/>
    <Variable name="sound_pressure"/>
    <Function name="listening">h / model.sound_speed()</Function>

    <!-- The face presses through the kernel, so its effective area is some percent off where particles crowd against it.
         A uniform pressure would push a slab of fluid by its concentration gradient, and pass on through the slab's far
         side by the kernel's second moment. Their sum is that area, and the pressure makes up for it. -->
    <Field name="second_moment"/>
    <Variable name="thrust"/>
    <Variable name="excess_thrust"/>
    <Variable name="excess_area"/>
    <!-- The slab fades out as this goes from 0 to pi. -->
    <Function name="fading">pi * clamp(height() / model.support - 1, 0, 1)</Function>
  </Variables>
  <Require that="width > 3.5 * spacing" warning="resolution">
    '{name}' is only {width / spacing} spacings across, so its flow will be rough. Use a spacing of at most {width / 8} m.
  </Require>
  <Initial on="these">model.has_own_pressure = 1;</Initial>
  <Tools>
    <Tool name="second_moment" type="pairs" on="fluids" from="fluids, solids" before="model.forces">
      second_moment -= model.room_j() * F_ij * dot(r_ij, inward)^2;
    </Tool>
    <Tool name="excess_thrust" type="each" on="fluids" where="height() > -spacing and 2 * model.support > height() and is_within()" before="model.momentum">
      let excess = (second_moment - 1) * pi / (2 * model.support) * sin(fading()) - (1 + cos(fading())) * dot(model.grad_C, inward);
      excess_thrust += model.bulk_of(m / model.rho0) * model.interior * abs(asked(foot())) * excess;
    </Tool>
    <Tool name="excess_area" type="set" before="model.advance">
      excess_area = mix(excess_area, clamp(excess_thrust / (thrust + 1e-20), -0.1, 0.1), min(dt * model.sound_speed() / reach, 1));
    </Tool>
    <Tool name="store" type="each" on="fluids" run="always" before="model.walls">
      store += m / model.rho0 * p * profile() * clamp(min(height() / spacing - 0.5, 1 - height() / reach), 0, 1);
    </Tool>
    <Tool name="survey" type="each" on="these" where="is_first()" run="always" before="model.openings">
      thrust += model.section * abs(asked(foot()));
      least min= asked(foot());
      most max= asked(foot());
      head max= asked(foot()) > 0 ? elevation() + asked(foot()) / (weight() + 1e-20) : sill;
      area_under += model.section * clamp(2 * asked(foot()) / (weight() * spacing + 1e-20), 0, 1);
      wet_area += model.section * model.is_wet();
      flow_in += model.section * dot(model.flux_ahead(), inward);
      profile_area += model.section * profile();
    </Tool>
    <Tool name="radiate" type="set" run="always" before="model.openings">
      has_waterline = weight() * spacing > abs(least) and most > 2 * weight() * spacing and soffit - sill > 2 * spacing ? 1 : 0;
      surplus = has_waterline > 0 ? surplus + dt * (through_flow() - mean_flow - surplus / slow_time()) : 0;
      mean_flow = has_begun > 0 and has_waterline > 0 ? mix(mean_flow, through_flow(), min(dt * mean_rate(), 1)) : flow_in;
      mean_flow += has_waterline * has_begun * min(dt * celerity() / (0.01 * reach), 1) * common_change();
      rise = has_waterline > 0 ? clamp((mean_flow - flow_in) / (area_under * celerity()), -0.5, 0.5) * depth() : 0;

      earlier_store = mix(earlier_store, store, has_begun > 0 ? dt / (listening() + dt) : 1);
      // A gas's sound crosses the whole case within a few steps, and is left to come back.
      let is_full = has_waterline > 0 or model.is_far_lighter(fluid_density) ? 0 : clamp(20 * wet_area / area - 18, 0, 1);
      sound_pressure = is_full * (earlier_store - store) / (profile_area * listening() * 1.1 * model.sound_speed());
    </Tool>
    <Tool name="press" type="each" on="these" run="always" before="model.openings">
      let surface = has_level > 0 ? level() : head;
      let swell = weight() * (max(surface + rise - elevation(), 0) - max(surface - elevation(), 0));
      let under = has_level + has_waterline > 0 ? share_under(surface + rise) : 1;
      let held = max(has_level, is_inlet) * under;
      let unled = has_level > 0 ? celerity() : sqrt(2 * max(asked(foot()), 0) / model.rho0);
      let drawn = model.length_ahead > 0.05 ? model.u_ahead() : held * unled * inward;
      let speed = has_level > 0 ? min(dot(drawn, inward), celerity()) : dot(drawn, inward);
      u = is_first() ? (speed > 0 ? speed * inward : drawn) : u;
      model.wet_fraction = is_first() ? max(model.is_wet(), held) : model.wet_fraction;
      model.is_source = min(model.wet_fraction, under) > 0.5 and speed > 0 ? 1 : 0;
      model.face_speed = mix(-model.face_height * 0.1 * model.sound_speed() / h, following(speed), model.wet_fraction);

      // Fluid that comes in pays for its speed, as from a reservoir. At a level, only for its difference from the mean.
      let mean_speed = has_level > 0 ? max(flow_in, 0) / (wet_area + 1e-9 * area) : 0;
      p = (1 - excess_area) * asked(foot()) + swell + sound_pressure - 0.5 * model.rho0 * (max(dot(u, inward), 0)^2 - mean_speed^2);
      let step = 0.5 * spacing * slant();
      model.face_grad_p = (1 - excess_area) * (has_waterline > 0 ? -weight() * under : (asked(foot() + step) - asked(foot() - step)) / spacing) * slant();
    </Tool>
    <Tool name="first_level" type="each" on="these" run="setup" before="model.openings" enabled="has_level">
      model.highest_level max= level();
      model.lowest_level min= level();
    </Tool>
    <Tool name="is_under_sill" type="warn" kind="case" run="setup" before="end" enabled="has_level"
          condition="wet_area > 0 and sill - spacing > level()">
      this opening's 'level' of {level()} m is under its sill at {sill} m, so the water will fall out freely. A level is an
      elevation and no depth: add the height of the bed.
    </Tool>
  </Tools>
</Preset>
