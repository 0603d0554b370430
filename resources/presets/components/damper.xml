<Component element="Damper" in="Body">
  <Help>A linear damper on a body: a force against its velocity, and a torque against its angular velocity.</Help>
  <Attribute name="damping" unit="N s/m">The translational damping coefficient, which may be a formula of `t`. Default: 0</Attribute>
  <Attribute name="angular_damping" unit="N m s">The rotational damping coefficient, which may be a formula of `t`. Default: 0</Attribute>

  <Variables>
    <Variable name="damping" kind="varying"/>
    <Variable name="angular_damping" kind="varying"/>
  </Variables>
  <Require that="damping >= 0 and angular_damping >= 0 and damping + angular_damping > 0">
    give a damper a positive 'damping' or 'angular_damping'.
  </Require>
  <Tools>
    <Tool name="damp" type="set" before="model.time_step">
      applied_force -= damping * velocity;
      applied_torque -= angular_damping * angular_velocity + cross(lever(center), damping * velocity);
      dt_limit min= 0.02 / (damping / mass + angular_damping * length(response(0 * added_inertia)));
    </Tool>
  </Tools>
</Component>
