<!-- A line from a point of a body to one whose functions begin with `far_`. -->
<Component element="Line" in="Body" abstract="true">
  <Attribute name="name">The line's name. A named line has its tension written to `bodies.csv`</Attribute>
  <Attribute name="at" unit="m">The attachment point (fairlead) on the body. Default: the centre of mass</Attribute>
  <Attribute name="to" unit="m" required="true">The far end (anchor), which is fixed unless `with` names a body</Attribute>
  <Attribute name="with">The body that the far end is attached to</Attribute>
  <Attribute name="stiffness" unit="N/m" required="true">The spring stiffness. This, `damping` and `length` may be formulas of `t`</Attribute>
  <Attribute name="damping" unit="N s/m">The axial damping coefficient. Default: 0</Attribute>
  <Attribute name="length" unit="m">
    The unstretched length. On a massless line, a formula such as `1 + 0.2 * t` models a winch. Default: the initial distance between the ends
  </Attribute>
  <Link to="with" element="Body" prefix="far_" names="carried, velocity_of, lever, mobility, applied_force, applied_torque"/>
  <Include file="bodies/ground.xml"/>

  <Variables>
    <Variable name="at" type="vec" value="center"/>
    <Variable name="to" type="vec"/>
    <Variable name="has_with"/>
    <!-- A copy of the body takes a fixed end along to where it starts. -->
    <Variable name="far_end" type="vec" value="has_with > 0 ? to : to + carried(to)"/>
    <Function name="span">far_end - at + far_carried(far_end) - carried(at)</Function>
  </Variables>
</Component>
