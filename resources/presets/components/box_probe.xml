<!-- A probe of the fluid in a box, whose sides are along the axes as it is written. -->
<Component element="BoxProbe" extends="Probe" abstract="true">
  <Attribute name="min" unit="m" required="true">The lower corner of the box</Attribute>
  <Attribute name="max" unit="m" required="true">The upper corner of the box</Attribute>
  <Attribute name="on">The fluids to measure. Default: all</Attribute>
  <Needs fields="ceded"/>

  <Variables>
    <Variable name="min" type="vec"/>
    <Variable name="max" type="vec"/>
    <Variable name="center" type="vec" value="(min + max) / 2"/>
    <Variable name="half" type="vec" value="(max - min) / 2"/>
    <Function name="middle">center + carried(center)</Function>
    <Function name="region_low">middle() - abs(turning()) * half</Function>
    <Function name="region_high">middle() + abs(turning()) * half</Function>
    <!-- From the middle to a point, along the box's own axes. -->
    <Function name="offset_of" of="point">transpose(turning()) * image(point - center - carried(center))</Function>
    <Function name="own_volume">(1 - model.ceded) * m / rho</Function>
    <Function name="holds" of="offset, margin">length(max(abs(offset) - half - vec(margin), 0)) == 0</Function>
  </Variables>
  <Variables when="dims == 2">
    <Function name="turning">transpose(mat(turned(vec(1, 0)), turned(vec(0, 1))))</Function>
  </Variables>
  <Variables when="dims == 3">
    <Function name="turning">transpose(mat(turned(vec(1, 0, 0)), turned(vec(0, 1, 0)), turned(vec(0, 0, 1))))</Function>
  </Variables>
  <Require that="length(min(half, 0)) == 0">'min' must not be above 'max' on any axis.</Require>
  <Require that="length(max(min - case.high, 0)) + length(max(case.low - max, 0)) == 0" when="not with">
    this probe is outside the domain. Lengths are in metres.
  </Require>
</Component>
