<Component element="Load" in="Body">
  <Help>A force and a torque on its body, as formulas of `t` and of any scalar.</Help>
  <Attribute name="force" unit="N">A vector; 0</Attribute>
  <Attribute name="torque" unit="N m">A number in 2D, and a vector in 3D; 0</Attribute>
  <Attribute name="at" unit="m">Where the force acts; the centre of mass</Attribute>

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
