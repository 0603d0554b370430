<Component element="Mooring" extends="Line" rows="mass" reads="moordyn">
  <Help>A [line](moorings.md) that goes slack and never pushes. With a `mass` it hangs by its weight, has drag, and lies on the seabed. Without, it is straight.</Help>
  <Attribute name="to" unit="m" required="true" when="not file">Its far end, which is fixed unless it is `with` a body</Attribute>
  <Attribute name="stiffness" unit="N/m" when="not file">Of the whole line. If that has no mass, this, `damping` and `length` may be formulas of `t`</Attribute>
  <Attribute name="mass" unit="kg/m" check="positive">For each metre of line, in air</Attribute>
  <Attribute name="axial_stiffness" unit="N" check="positive" when="mass">EA, in place of `stiffness`</Attribute>
  <Attribute name="diameter" unit="m" required="true" when="mass">Of a cylinder that displaces as much. For a chain, 1.8 times that of its bar</Attribute>
  <Attribute name="segments" when="mass">How many straight pieces it is made of, up to 100; 20</Attribute>
  <Attribute name="drag" when="mass">The coefficient across it, on its diameter; 1.6</Attribute>
  <Attribute name="axial_drag" when="mass">That along it, on its circumference; 0.05</Attribute>
  <Attribute name="added_mass" when="mass">The coefficient across it; 1</Attribute>
  <Attribute name="axial_added_mass" when="mass">That along it; 0</Attribute>
  <Attribute name="seabed" unit="m" when="mass">The height of a smooth, level floor; that of `to`, if it is a fixed point under water and below `at`</Attribute>
  <Attribute name="file">[MoorDyn's input](moorings.md#moordyns-files), in place of all those. It gives a line for each of its own</Attribute>
  <Attribute name="origin" unit="m">Where that file's origin is in the case; 0</Attribute>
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
