<Component element="Slider" extends="Joint">
  <Help>A prismatic [joint](joints.md), along which a body slides without rotating, with an optional spring and damper.</Help>
  <Attribute name="axis" direction="true" required="true">The sliding direction, such as `x`, `-y` or a vector</Attribute>
  <Attribute name="stiffness" unit="N/m">The stiffness of a spring that is unloaded at the start. It may be a formula of `t`. Default: 0</Attribute>
  <Attribute name="damping" unit="N s/m">The damping coefficient along the axis, which may be a formula of `t`. Default: 0</Attribute>

  <Variables>
    <Variable name="turns_freely" kind="constant" value="0"/>
    <Function name="free_way">far_turned(far_axis)</Function>
    <Function name="drive">-dot(stiffness * offset() + damping * offset_rate(), free_way()) * free_way()</Function>
    <Function name="drive_torque" type="axial">0</Function>
    <Function name="free_mobility">dot(free_way(), point_mobility() * free_way())</Function>
  </Variables>
  <Column name="travel" value="dot(offset(), free_way())" unit="m"/>
  <Column name="power" value="damping * dot(offset_rate(), free_way())^2" unit="W" unit_2d="W/m"/>
</Component>
