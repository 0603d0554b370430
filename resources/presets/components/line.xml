<!-- A line from a point of a body to one whose functions begin with `far_`. -->
<Component element="Line" in="Body" abstract="true">
  <Attribute name="name">If it has one, `bodies.csv` gets its tension</Attribute>
  <Attribute name="at" unit="m">Its end on the body; the centre of mass</Attribute>
  <Attribute name="to" unit="m" required="true">Its far end, which is fixed unless it is `with` a body</Attribute>
  <Attribute name="with">The body that the far end is on</Attribute>
  <Attribute name="stiffness" unit="N/m" required="true">This and the next two may be formulas of `t`</Attribute>
  <Attribute name="damping" unit="N s/m">Along the line; 0</Attribute>
  <Attribute name="length" unit="m">At rest, as in `1 + 0.2 * t` for a winch on a line with no mass; that at the start</Attribute>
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
