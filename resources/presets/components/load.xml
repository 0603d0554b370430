<Component element="Load" in="Body">
  <Help>An external force and torque on a body, as formulas of `t` and of any scalar variable.</Help>
  <Attribute name="force" unit="N">The force vector. Default: 0</Attribute>
  <Attribute name="torque" unit="N m">The torque: a number in 2D, and a vector in 3D. Default: 0</Attribute>
  <Attribute name="at" unit="m">The point on the body where the force acts. Default: the centre of mass</Attribute>

  <Variables>
    <Variable name="at" type="vec" value="center"/>
    <Function name="force" type="vec">0</Function>
    <Function name="torque" type="axial">0</Function>
  </Variables>
  <Tools>
    <Tool name="load" type="set" before="model.time_step">
      applied_force += force();
      applied_torque += torque();
      applied_torque += cross(lever(at), force());
    </Tool>
  </Tools>
</Component>
