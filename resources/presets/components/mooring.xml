<Component element="Mooring" extends="Line" rows="mass" reads="moordyn">
  <Help>
    A [mooring line](moorings.md), which carries tension only. With a `mass` it hangs under its weight, has drag, and can lie on the seabed. Without
    one it is straight.
  </Help>
  <Attribute name="to" unit="m" required="true" when="not file">The far end (anchor), which is fixed unless `with` names a body</Attribute>
  <Attribute name="stiffness" unit="N/m" when="not file">
    The stiffness of the whole line, EA / length. On a massless line, this, `damping` and `length` may be formulas of `t`
  </Attribute>
  <Attribute name="mass" unit="kg/m" check="positive">The line's mass per unit length, in air</Attribute>
  <Attribute name="axial_stiffness" unit="N" check="positive" when="mass">The axial stiffness EA, as an alternative to `stiffness`</Attribute>
  <Attribute name="diameter" unit="m" required="true" when="mass">The volume-equivalent diameter. For a chain, use 1.8 times the bar diameter</Attribute>
  <Attribute name="segments" when="mass">The number of straight segments in the line, up to 100. Default: 20</Attribute>
  <Attribute name="drag" when="mass">The transverse drag coefficient, based on the diameter. Default: 1.6</Attribute>
  <Attribute name="axial_drag" when="mass">The axial drag coefficient, based on the circumference. Default: 0.05</Attribute>
  <Attribute name="added_mass" when="mass">The transverse added mass coefficient. Default: 1</Attribute>
  <Attribute name="axial_added_mass" when="mass">The axial added mass coefficient. Default: 0</Attribute>
  <Attribute name="seabed" unit="m" when="mass">
    The elevation of a level, frictionless seabed. Default: that of `to`, if it is a fixed point under water and below `at`
  </Attribute>
  <Attribute name="file">
    A [MoorDyn input file](moorings.md#moordyns-files), which replaces the attributes of a single line. Each line in the file becomes a mooring
  </Attribute>
  <Attribute name="origin" unit="m">The position of the MoorDyn file's origin in the case's coordinates. Default: 0</Attribute>
  <Given that="stiffness + axial_stiffness == 1">give this &lt;{element}> a 'stiffness' in N/m; or, if it has a 'mass', its EA as 'axial_stiffness'. It cannot have both.</Given>
  <Given that="not origin">'origin' places the lines of a 'file'. Give one, or remove it.</Given>
  <Require that="has_with > 0 or 1e-5 > length(turned(case.up) - case.up)">
    a copy takes its anchors along, and one that is tilted would lift them off the bed or bury them. Turn moored copies only about the vertical, or write
    the tilted one as a body of its own.
  </Require>

  <Include file="lines/straight.xml" when="not mass"/>
  <Variables when="not mass">
    <Function name="law" of="stretch, rate">stretch > 0 ? max(stiffness * stretch + damping * rate, 0) : 0</Function>
  </Variables>
  <Include file="lines/lumped.xml" when="mass"/>
</Component>
