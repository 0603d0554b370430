<!--
  A friction that grows from nothing at one plane to its full strength at another, and stays so beyond. By default a
  long wave that goes there and back keeps under 2 % of its height.
-->
<Component element="Absorber" in="Case">
  <Help>A damping zone (sponge layer) that [absorbs waves](waves.md#absorbers).</Help>
  <Attribute name="from" unit="m" required="true">A point on the plane where the damping begins</Attribute>
  <Attribute name="to" unit="m" required="true">A point on the plane where the damping reaches full strength</Attribute>
  <Attribute name="strength" unit="1/s">
    The damping rate at full strength. Default: 12 √(g d) / L, where L is the zone's length and d is the height of the fluid above the lowest floor
  </Attribute>
  <Attribute name="velocity" unit="m/s">The target velocity of the damping, such as a current, as a formula of `r` and `t`. Default: 0</Attribute>
  <Needs anchors="rates"/>
  <Needs variables="c0" when="not strength"/>
  <Provides fact="has_waves"/>

  <Variables>
    <Variable name="from" type="vec"/>
    <Variable name="to" type="vec"/>
    <Variable name="strength" value="12 * (length(g) > 0 ? sqrt(length(g) * case.fall_height) : 0.1 * model.c0) / length(to - from)"/>
    <Function name="velocity" type="vec">0</Function>
  </Variables>
  <Require that="length(to - from) > 0">an absorber begins at 'from' and has its full strength at 'to', so they must differ.</Require>
  <Require that="strength > 0">the strength of an absorber must be positive.</Require>
  <Require that="dot(case.max - from, max(to - from, 0)) + dot(case.min - from, min(to - from, 0)) > 0" warning="case">
    this absorber lies outside the domain, and will absorb nothing. Lengths are in metres.
  </Require>
  <Tools>
    <Tool name="absorb" type="each" on="fluids" after="rates">
      let part = clamp(dot(r - from, to - from) / dot(to - from, to - from), 0, 1);
      dudt -= strength * part^2 * (u - velocity());
      dt_limit min= 0.5 / strength;
    </Tool>
  </Tools>
</Component>
