<!-- A force at a point of a body, and a torque, as formulas. -->
<Preset>
  <Variables>
    <Variable name="at" type="vec" value="center"/>
    <Function name="force" type="vec">0</Function>
    <Function name="torque" type="axial">0</Function>
  </Variables>
  <Tools>
    <Tool name="load" type="set" before="model.time_step">
      pull += force();
      twist += torque();
      twist += cross(lever(at), force());
    </Tool>
  </Tools>
</Preset>
