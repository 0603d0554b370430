<!-- How much fluid there is round the point `at`, and how much room for it the solids leave.  -->
<Component element="PointProbe" extends="Probe" abstract="true" place="point">
  <Attribute name="at" unit="m" required="true">The position of the probe, which may be on a wall</Attribute>
  <Needs fields="normal, inset, area, plate_normal" functions="is_screened, bulk_of"/>

  <Variables>
    <Variable name="at" type="vec" kind="fact"/>
    <!-- How far the probe looks past the kernel's support. -->
    <Variable name="extent" value="has_diameter * (max(diameter / 2, spacing) + 2 * spacing)"/>
    <Variable name="diameter"/>
    <Variable name="has_diameter" kind="constant"/>
    <Variable name="shepard_sum"/>
    <Variable name="solid"/>
    <Function name="offset">image(r - at - carried(at))</Function>
    <Function name="region_low">at + carried(at) - vec(extent)</Function>
    <Function name="region_high">at + carried(at) + vec(extent)</Function>
    <Function name="is_near"><![CDATA[dot(offset(), offset()) < model.support^2]]></Function>
    <!-- The way from the plates nearby to the point. Fluid that faces the same way is on its side, if round a curve. -->
    <Variable name="side" type="vec"/>
    <Function name="from_plate">dot(offset(), model.normal) > 0 ? -model.normal : model.normal</Function>
    <Variable name="side_height"/>
    <Function name="is_past_plate">length(side) > 0.05 * spacing^(case.dims - 1) and -dot(offset(), side) > side_height</Function>
    <Function name="is_in_sight">
      not is_past_plate() and (not model.is_screened(offset()) or dot(model.plate_normal, normalize(side)) > 0.3)
    </Function>
    <Function name="is_seen">is_near() and is_in_sight()</Function>
    <Function name="plate_weight" of="depth">model.area * model.W(length(offset() - (depth - model.inset) * from_plate()))</Function>
    <Function name="weight">model.bulk_of(m / rho) * model.W(length(offset()))</Function>
    <Function name="wetness">shepard_sum / max(1 - solid, 0.1)</Function>
  </Variables>
  <Tools>
    <Tool name="solid" type="each" on="solids" where="is_near()" run="probes">
      solid += model.area > 0 ? spacing * series(k, 4, plate_weight((k + 0.5) * spacing)) : weight();
    </Tool>
    <Tool name="side" type="each" on="solids" where="is_near()" run="probes" enabled="case.has_plates">
      let nearness = model.area * (model.W(length(offset())) / model.W(0))^4;
      side += nearness * from_plate();
      side_height += nearness * abs(dot(offset(), model.normal));
    </Tool>
    <Tool name="shepard_sum" type="each" on="fluids" where="is_seen()" run="probes">shepard_sum += weight();</Tool>
  </Tools>
</Component>
