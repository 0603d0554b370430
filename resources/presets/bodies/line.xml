<!-- A straight line with no weight, from a point of a body to one whose functions begin with `far_`. Its kind gives `law`. -->
<Preset>
  <Variables>
    <Variable name="at" type="vec" value="center"/>
    <Variable name="to" type="vec"/>
    <Variable name="stiffness" kind="varying"/>
    <Variable name="damping" kind="varying"/>
    <Variable name="length" kind="varying" value="length(span())"/>
    <Function name="span">to - at + far_carried(to) - carried(at)</Function>
    <Function name="way">normalize(span())</Function>
    <Function name="tension">law(length(span()) - length, dot(far_velocity_of(to) - velocity_of(at), way()) - ddt(length))</Function>
  </Variables>
  <Require that="stiffness >= 0 and damping >= 0 and length >= 0">a line's stiffness, damping and length cannot be negative.</Require>
  <Column name="tension" value="tension()"/>
  <Tools>
    <Tool name="line" type="set" before="model.time_step">
      let force = tension() * way();
      pull += force;
      twist += cross(lever(at), force);
      far_pull -= force;
      far_twist -= cross(far_lever(to), force);
      let ease = mobility(lever(at), way()) + far_mobility(far_lever(to), way());
      dt_limit min= min(0.1 / sqrt(stiffness * ease), 0.1 / (damping * ease));
    </Tool>
  </Tools>
</Preset>
