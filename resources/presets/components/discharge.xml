<!--
  Each step counts the particles that have crossed the section, so none is missed between two rows. Alone that would come in
  jumps. So a particle within two spacings counts as partly across, which changes nothing once it has gone on, whichever way.
-->
<Component element="Discharge" extends="BoxProbe">
  <Help>
    A probe of the volume flow rate through a section, averaged since the previous row. `NAME.volume` is the cumulative volume. The section is the
    plane through the middle of a box, which is usually flat. Values are per metre in 2D.
  </Help>
  <Attribute name="direction" direction="true">The section's normal, along which the flow is positive. Default: the axis on which the box is flat</Attribute>
  <Shared file="probes/earlier_places.xml"/>

  <Variables>
    <Variable name="direction" type="vec" value="vec(1) - sign(half)"/>
    <Variable name="has_direction"/>
    <Variable name="normal" type="vec" value="normalize(direction)"/>
    <Variable name="reach" value="2 * spacing"/>
    <Function name="height">dot(offset_of(r), normal)</Function>
    <Function name="is_at_section">reach > abs(height()) and holds(offset_of(r) - height() * normal, 1e-3 * spacing)</Function>

    <!-- The section as it was before the step. -->
    <Variable name="earlier_middle" type="vec"/>
    <Variable name="earlier_normal" type="vec"/>
    <Function name="earlier_height">dot(image(model.earlier_r - earlier_middle), earlier_normal)</Function>
    <!-- One that has just been born has no earlier place near this one. -->
    <Function name="crossing">
      reach > length(image(r - case.origin - model.earlier_r)) ? (height() > 0 ? 1 : 0) - (earlier_height() > 0 ? 1 : 0) : 0
    </Function>
    <Variable name="crossing_volume"/>
    <!-- The sums over all steps of that and of the time, as x and y. What rounding leaves out of them is kept too (Kahan 1965). -->
    <Variable name="sums" type="vec"/>
    <Variable name="left_out" type="vec"/>
    <!-- What the particles nearby add to the volume. -->
    <Function name="partial_crossing">(height() > 0 ? -0.5 : 0.5) * (1 - abs(height()) / reach)^2</Function>
    <Variable name="under_way"/>

    <!-- That at the start, and all three at the last row. -->
    <Variable name="first_under_way"/>
    <Variable name="earlier_sums" type="vec"/>
    <Variable name="earlier_left_out" type="vec"/>
    <Variable name="earlier_under_way"/>
    <Variable name="rate"/>
  </Variables>
  <Require that="length(direction) > 0 and (has_direction > 0 or dot(direction, direction) == 1)">
    the section needs a 'direction', or 'min' and 'max' that are equal on just one axis.
  </Require>
  <Require that="dot(max(sign(half), sign(abs(normal))), vec(1)) == case.dims">
    this section has no area. Its 'min' must be below 'max' on every axis but that of 'direction'.
  </Require>
  <!-- All fluids are found through the cells round the section, and chosen ones as the probe's own. -->
  <Tools when="not on">
    <Tool name="crossing" type="each" on="fluids" where="is_at_section()" before="end">crossing_volume += crossing() * own_volume();</Tool>
    <Tool name="under_way" type="each" on="fluids" where="is_at_section()" run="probes">under_way += partial_crossing() * own_volume();</Tool>
  </Tools>
  <Tools when="on">
    <Tool name="crossing" type="each" on="these" where="is_at_section()" before="end">crossing_volume += crossing() * own_volume();</Tool>
    <Tool name="under_way" type="each" on="these" where="is_at_section()" run="probes">under_way += partial_crossing() * own_volume();</Tool>
  </Tools>
  <Tools>
    <Tool name="earlier_section" type="set" after="begin">
      earlier_middle = center - case.origin + carried(center);
      earlier_normal = turned(normal);
    </Tool>
    <Tool name="crossed" type="set" before="end">
      let more = left_out;
      more.x += crossing_volume;
      more.y += dt;
      let before = sums;
      sums += more;
      left_out = more - (sums - before);
    </Tool>

    <Tool name="rate" type="set" run="probes">
      let more = (sums - earlier_sums) + (left_out - earlier_left_out);
      rate = more.y > 0 ? (more.x + under_way - earlier_under_way) / more.y : rate;
      first_under_way = sums.y > 0 ? first_under_way : under_way;
      earlier_sums = sums;
      earlier_left_out = left_out;
      earlier_under_way = under_way;
    </Tool>
  </Tools>
  <Column value="rate" unit="m³/s" unit_2d="m²/s" weight="1"/>
  <Column name="volume" value="sums.x + under_way - first_under_way" unit="m³" unit_2d="m²" weight="1"/>
</Component>
