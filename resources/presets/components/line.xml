<!-- A straight line with no weight, from a point of a body to one whose functions begin with `far_`. Its kind gives `law`. -->
<Component element="Line" in="Body" abstract="true">
  <Attribute name="name">If it has one, `bodies.csv` gets its tension</Attribute>
  <Attribute name="at" unit="m">Its end on the body; the centre of mass</Attribute>
  <Attribute name="to" unit="m" required="true">Its far end, which is fixed unless it is `with` a body</Attribute>
  <Attribute name="with">The body that the far end is on</Attribute>
  <Attribute name="stiffness" unit="N/m" required="true">This and the next two may be formulas of `t`</Attribute>
  <Attribute name="damping" unit="N s/m">Along the line; 0</Attribute>
  <Attribute name="length" unit="m">At rest, as in `1 + 0.2 * t` for a winch; that at the start</Attribute>
  <Link to="with" element="Body" prefix="far_" names="carried, velocity_of, lever, mobility, applied_force, applied_torque"/>

  <!-- The ground, for a far end that is on no body. -->
  <Variables>
    <Variable name="far_applied_force" type="vec"/>
    <Variable name="far_applied_torque" type="axial"/>
    <Function name="far_carried" of="point">vec(0)</Function>
    <Function name="far_velocity_of" of="point">vec(0)</Function>
    <Function name="far_lever" of="point">vec(0)</Function>
    <Function name="far_mobility" of="arm, n">0</Function>
  </Variables>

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
  <Column name="tension" value="tension()" unit="N" unit_2d="N/m"/>
  <Tools>
    <Tool name="line" type="set" before="model.time_step">
      let force = tension() * way();
      applied_force += force;
      applied_torque += cross(lever(at), force);
      far_applied_force -= force;
      far_applied_torque -= cross(far_lever(to), force);
      let inverse_mass = mobility(lever(at), way()) + far_mobility(far_lever(to), way());
      dt_limit min= min(0.1 / sqrt(stiffness * inverse_mass), 0.1 / (damping * inverse_mass));
    </Tool>
  </Tools>
</Component>
