<!-- A straight line with no weight. Its kind gives `law`, the tension for a stretch and its rate. -->
<Preset>
  <Variables>
    <Variable name="stiffness" kind="varying"/>
    <Variable name="damping" kind="varying"/>
    <Variable name="length" kind="varying" value="length(span())"/>
    <Function name="way">normalize(span())</Function>
    <Function name="tension">law(length(span()) - length, dot(far_velocity_of(far_end) - velocity_of(at), way()) - ddt(length))</Function>
  </Variables>
  <Require that="stiffness >= 0 and damping >= 0 and length >= 0">a line's stiffness, damping and length cannot be negative.</Require>
  <Column name="tension" value="tension()" unit="N" unit_2d="N/m"/>
  <Tools>
    <Tool name="line" type="set" before="model.time_step">
      let force = tension() * way();
      applied_force += force;
      applied_torque += cross(lever(at), force);
      far_applied_force -= force;
      far_applied_torque -= cross(far_lever(far_end), force);
      let inverse_mass = mobility(lever(at), way()) + far_mobility(far_lever(far_end), way());
      dt_limit min= min(0.1 / sqrt(stiffness * inverse_mass), 0.1 / (damping * inverse_mass));
    </Tool>
  </Tools>
</Preset>
