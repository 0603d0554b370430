<!--
  A line of point masses, with the forces that MoorDyn has (Hall and Goupee 2015). Node 0 is the far end, and the last is on the
  body; segment k leads from node k to the next. The tensions are implicit, by one tridiagonal solve in each step, so a chain of
  steel needs no steps of its own. Before the first step the line is let fall until it rests.
-->
<Preset>
  <Variables>
    <Variable name="segments" kind="constant" value="20"/>
    <Variable name="length" value="length(span())"/>
    <Variable name="mass"/>
    <Variable name="diameter"/>
    <Variable name="axial_stiffness"/>
    <Variable name="stiffness" value="axial_stiffness / length"/>
    <Variable name="damping"/>
    <Variable name="drag" value="1.6"/>
    <Variable name="axial_drag" value="0.05"/>
    <Variable name="added_mass" value="1"/>
    <Variable name="axial_added_mass"/>
    <Variable name="has_seabed"/>
    <Variable name="first_height" value="dot(at + carried(at), case.up)"/>
    <Variable name="seabed" value="dot(far_end, case.up)"/>

    <!-- The mean length of a segment. -->
    <Variable name="piece" value="length / segments"/>
    <!-- Of segment k, and of a weight or a float at node k. A file gives them for a line that is made of several. -->
    <Function name="segment_length" of="k">piece</Function>
    <Function name="segment_stiffness" of="k">segments * stiffness</Function>
    <Function name="segment_mass" of="k">mass</Function>
    <Function name="segment_diameter" of="k">diameter</Function>
    <Function name="segment_drag" of="k">drag</Function>
    <Function name="segment_axial_drag" of="k">axial_drag</Function>
    <Function name="segment_added_mass" of="k">added_mass</Function>
    <Function name="segment_axial_added_mass" of="k">axial_added_mass</Function>
    <Function name="point_mass" of="k">0</Function>
    <Function name="point_volume" of="k">0</Function>
    <Function name="point_drag_area" of="k">0</Function>
    <Function name="point_added_mass" of="k">0</Function>
    <Function name="segment_volume" of="k">pi / 4 * segment_diameter(k)^2 * segment_length(k)</Function>
    <Function name="segment_face" of="k">segment_diameter(k) * segment_length(k)</Function>
    <!-- A damping over this time stills the ringing that no step could follow. -->
    <Variable name="lag" value="2 * h / model.c0 + damping / stiffness"/>
    <!-- The seabed is a damped spring, into which a node would sink by this much in air. -->
    <Variable name="sinkage" value="0.01 * piece"/>
    <Variable name="bed_rate" value="sqrt(case.top_gravity / sinkage)"/>

    <Function name="has_bed">has_seabed > 0 or (has_with == 0 and first_level > seabed and first_height > seabed)</Function>

    <!-- The nodes, from `far_end`. What rounding leaves out of their places is kept too (Kahan 1965). -->
    <Variable name="place" type="vec" count="segments + 1"/>
    <Variable name="left_out" type="vec" count="segments + 1"/>
    <Variable name="node_velocity" type="vec" count="segments + 1"/>
    <Variable name="tension" count="segments"/>
    <!-- The square of the highest rate at which tension swings a segment sideways. -->
    <Variable name="top_swing"/>
    <!-- On the body, and on what holds the far end. -->
    <Variable name="pull" type="vec"/>
    <Variable name="far_pull" type="vec"/>
    <Variable name="settling_rounds" kind="constant" value="200 * segments"/>
    <Variable name="settling_round"/>
    <Function name="longest_step">0.5 / max(sqrt(top_swing), bed_rate)</Function>
    <Function name="node" of="k">far_end + place[k]</Function>
    <Function name="tension_at" of="k">k == 0 ? length(far_pull) : k == segments ? length(pull) : (tension[max(k - 1, 0)] + tension[min(k, segments - 1)]) / 2</Function>
  </Variables>
  <Tools>
    <Tool name="lay" type="set" run="setup" before="end">
      let laid = 0;
      for k = 0 to segments {
        place[k] = mix(far_carried(far_end), at - far_end + carried(at), laid / length);
        laid += segment_length(k);
      }
    </Tool>
  </Tools>
  <Include file="surroundings.xml"/>
  <Require that="length > 0 and stiffness > 0">a line with a mass needs a positive 'length' and 'stiffness'.</Require>
  <Require that="segments >= 2 and 100 >= segments">a line has from 2 to 100 segments.</Require>
  <Require that="min(min(diameter, damping), min(min(drag, axial_drag), min(added_mass, axial_added_mass))) >= 0">
    a line's diameter, damping and coefficients cannot be negative.
  </Require>
  <Require that="has_seabed == 0 or min(dot(far_end, case.up), first_height) >= seabed - sinkage">an end of this line is below its 'seabed'.</Require>
  <Require that="1.05 * length > length(span())" warning="case">
    this line is {length} m long, and its ends are {length(span())} m apart, so it starts with a tension of {stiffness * (length(span()) - length)} N. Check 'at', 'to' and 'length'.
  </Require>
  <Require that="2 * size > length(at - center)" warning="case">
    this line's end 'at' is {length(at - center)} m from its body's centre of mass. Give it where the body is written, in the case's axes.
  </Require>
  <Require that="mass > 0.02 * case.density * pi / 4 * diameter^2" warning="case">
    this line weighs next to nothing beside the water that it displaces. Its 'diameter' is in metres, and its 'mass' in kg/m.
  </Require>
  <Require that="stiffness > mass * case.top_gravity" warning="case">
    this line would stretch by half under its own weight. Its 'axial_stiffness' is in N, and a 'stiffness' in N/m.
  </Require>
  <Column name="tension" value="length(pull)" unit="N" unit_2d="N/m"/>
  <Column name="far_tension" value="length(far_pull)" unit="N" unit_2d="N/m"/>

  <Tools>
    <Tool name="pull" type="set" before="model.time_step">
      applied_force += pull;
      applied_torque += cross(lever(at), pull);
      far_applied_force += far_pull;
      far_applied_torque += cross(far_lever(far_end), far_pull);
      let inverse_mass = mobility(lever(at), normalize(pull)) + far_mobility(far_lever(far_end), normalize(far_pull));
      dt_limit min= min(0.25 / sqrt(stiffness * inverse_mass), 0.25 / (stiffness * lag * inverse_mass));
      dt_limit min= longest_step();
    </Tool>

    <Tool name="settle" type="stages" count="settling_rounds" until="settled" run="setup" before="end"/>
    <Tool name="move" type="set" run="always" before="end"><![CDATA[
      let settles = settling_round < settling_rounds;
      let step = settles ? longest_step() : dt;
      settling_round += settles ? 1 : 0;

      for k = 0 to segments - 1 {
        let chord = (place[k + 1] - place[k]) + (left_out[k + 1] - left_out[k]);
        let way[k] = normalize(chord);
        let stretch[k] = length(chord) - segment_length(k);
      }

      // Each node's forces but for tension; the inverse of its mass, with the drag implicit; and its velocity after those forces.
      for k = 0 to segments {
        let share = k == 0 or k == segments ? 0.5 : 1;
        // It has half of each of these segments.
        let a = max(k - 1, 0);
        let b = min(k, segments - 1);
        let node_mass = (segment_mass(a) * segment_length(a) + segment_mass(b) * segment_length(b)) / 2 + point_mass(k);
        let volume = (segment_volume(a) + segment_volume(b)) / 2 + point_volume(k);
        let area_across = (segment_drag(a) * segment_face(a) + segment_drag(b) * segment_face(b)) / 2;
        let area_along = pi * (segment_axial_drag(a) * segment_face(a) + segment_axial_drag(b) * segment_face(b)) / 2;
        let added_by_point = point_added_mass(k) * point_volume(k);
        let added_across = (segment_added_mass(a) * segment_volume(a) + segment_added_mass(b) * segment_volume(b)) / 2 + added_by_point;
        let added_along = (segment_axial_added_mass(a) * segment_volume(a) + segment_axial_added_mass(b) * segment_volume(b)) / 2 + added_by_point;

        let tangent = normalize(way[a] + way[b]);
        let height = dot(node(k), case.up);
        let density = case.density * clamp((level - height) / piece + 0.5, 0, 1);
        let own = settles ? (1 - 1 / segments) * node_velocity[k] : node_velocity[k];
        let slip = flow[k] - own;
        let slip_along = dot(slip, tangent) * tangent;
        let drag_across = 0.5 * density * (area_across * length(slip - slip_along) + point_drag_area(k) * length(slip));
        let drag_along = 0.5 * density * (area_along * length(slip_along) + point_drag_area(k) * length(slip));
        let sunk = has_bed() ? (seabed - height) + sinkage : 0;
        let bearing = sunk > 0 ? node_mass * max(bed_rate^2 * sunk - bed_rate * dot(own, case.up), 0) : 0;
        let force[k] = share * ((node_mass - density * volume) * g + bearing * case.up + drag_across * (slip - slip_along) + drag_along * slip_along);
        let across = 1 / (node_mass + density * added_across + 2 * step * drag_across);
        let along = 1 / (node_mass + density * added_along + 2 * step * drag_along);
        let yielding[k] = k == 0 or k == segments ? 0 : step * (mat(across) + (along - across) * outer(tangent, tangent));
        let coasting[k] = own + yielding[k] * force[k];
      }
      coasting[0] = settles ? 0 : far_velocity_of(far_end);
      coasting[segments] = settles ? 0 : velocity_of(at);

      // A taut segment has tension = its stiffness * (stretch + (step + lag) * its new rate). Thomas's algorithm solves for all.
      let ahead = step + (settles ? 2 * step : lag);
      let upper[-1] = 0;
      let right[-1] = 0;
      for k = 0 to segments - 1 {
        let wanted = stretch[k] / ahead + dot(way[k], coasting[k + 1] - coasting[k]);
        let is_taut = tension[k] > 0 or wanted > 0;
        let lower = -dot(way[k], yielding[k] * way[max(k - 1, 0)]);
        let pivot = 1 / (segment_stiffness(k) * ahead) + dot(way[k], (yielding[k] + yielding[k + 1]) * way[k]) - lower * upper[k - 1];
        let upper[k] = is_taut ? -dot(way[k], yielding[k + 1] * way[min(k + 1, segments - 1)]) / pivot : 0;
        let right[k] = is_taut ? (wanted - lower * right[k - 1]) / pivot : 0;
      }
      let solved = 0;
      top_swing = 0;
      for k = 1 to segments {
        solved = right[segments - k] - upper[segments - k] * solved;
        tension[segments - k] = max(solved, 0);
        top_swing max= solved / (segment_mass(segments - k) * segment_length(segments - k)^2);
      }

      for k = 1 to segments - 1 {
        node_velocity[k] = coasting[k] + yielding[k] * (tension[k] * way[k] - tension[k - 1] * way[k - 1]);
        let more = left_out[k] + step * node_velocity[k];
        let before = place[k];
        place[k] += more;
        left_out[k] = more - (place[k] - before);
      }
      node_velocity[0] = coasting[0];
      node_velocity[segments] = coasting[segments];
      place[0] = far_carried(far_end);
      let before = at - far_end;
      place[segments] = before + carried(at);
      left_out[segments] = carried(at) - (place[segments] - before);
      pull = force[segments] - tension[segments - 1] * way[segments - 1];
      far_pull = force[0] + tension[0] * way[0];
    ]]></Tool>
    <Anchor name="settled" before="end"/>
    <Tool name="draw" type="polyline" run="probes" label="lines" interval="case.frame_interval" count="segments + 1"
          place="node" value="tension_at" value_name="tension"/>
  </Tools>
</Preset>
