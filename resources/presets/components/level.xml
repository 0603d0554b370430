<!--
  A wire gauge whose foot is at `at`. The wetted length is the volume of fluid round the wire, weighted by a kernel across
  it that integrates to 1. Solids take up some of that kernel, and count as wet up to the level. So the level solves
  length = wetted_length + solid(length), which Newton's method does in three steps.

  A level of spacing measures the stretch of the wire that it has, and is told the rest by the next coarser. Its column is
  what it adds to that, less what the next finer has.
-->
<Component element="Level" extends="Probe" place="wire">
  <Help>
    A wave gauge, which reads the surface elevation: the floor's elevation plus the wetted length of a vertical wire. A submerged solid counts as wet,
    and under a deck that is flush with the water the gauge reads the underside. A gauge on a moving solid reads in that solid's frame.
  </Help>
  <Attribute name="at" unit="m" required="true">The horizontal position of the gauge: x in 2D, and x, y in 3D</Attribute>
  <Needs fields="normal, inset, area" functions="is_screened, disc_kernel, bulk_of"/>

  <Variables>
    <Variable name="at" type="vec" kind="fact"/>
    <Variable name="reach" value="4 * spacing"/>
    <Variable name="wetted_length"/>
    <!-- The solids' part of the length, and its derivative, at each guess. -->
    <Variable name="solid0"/>
    <Variable name="slope0"/>
    <Variable name="solid1"/>
    <Variable name="slope1"/>
    <Variable name="solid2"/>
    <Variable name="slope2"/>
    <Function name="length0">wetted_length + (has_own_base() ? 0 : coarser_reading - coarser_base)</Function>
    <Function name="newton" of="guess, solid, slope">max(guess + (length0() + solid - guess) / max(1 - slope, 0.1), 0)</Function>
    <Function name="length1">newton(length0(), solid0, slope0)</Function>
    <Function name="length2">newton(length1(), solid1, slope1)</Function>
    <Function name="length3">newton(length2(), solid2, slope2)</Function>

    <Function name="up">turned(case.vertical)</Function>
    <Function name="across" of="v">v - dot(v, up()) * up()</Function>
    <Function name="offset">image(r - at - carried(at))</Function>
    <Function name="domain_size">length(min(case.high - case.low, max(case.period, 1e30 * (vec(1) - sign(case.period)))))</Function>
    <Function name="region_low">at + carried(at) + min(domain_size() * up(), 0) - vec(reach)</Function>
    <Function name="region_high">at + carried(at) + max(domain_size() * up(), 0) + vec(reach)</Function>
    <!-- A thick solid has no particles deep inside. So the length is taken from the top of the highest one that is under
         water, unless there is air below that. -->
    <Variable name="wet_shelf"/>
    <Variable name="dry_ceiling"/>
    <Function name="has_own_base">dry_ceiling > wet_shelf and wet_shelf > coarser_base + 2 * case.spacing</Function>
    <Function name="base">has_own_base() ? wet_shelf : coarser_base</Function>
    <Function name="height">dot(offset(), up()) - base()</Function>
    <Function name="is_near">reach > length(across(offset()))</Function>
    <!-- The wire passes from one level to the next over a whole number of spacings, so that rows of particles sum it exactly. -->
    <Function name="weight_of" of="level">
      level > 0 ? clamp(0.75 - case.beyond(at + carried(at) + dot(offset(), up()) * up(), level) / 2, 0, 1) : 1
    </Function>
    <Function name="weight" of="v">weight_of(case.level) * model.disc_kernel(min(length(v) / reach, 1), reach)</Function>
    <Function name="finer_share">weight_of(case.level + 1) / max(weight_of(case.level), 1e-6)</Function>
    <Variable name="ceded_length"/>
    <Variable name="reading"/>
    <Variable name="last_base"/>
    <Variable name="coarser_reading" coarser="reading"/>
    <Variable name="coarser_base" coarser="last_base"/>
    <!-- The part of the particle's cell that is above a height. -->
    <Function name="above" of="y">clamp((height() - y) / spacing + 0.5, 0, 1)</Function>

    <!-- A plate takes up all that it hides from the wire. -->
    <Function name="behind">(dot(across(offset()), model.normal) > 0 ? 1 : -1) * normalize(across(model.normal))</Function>
    <Function name="taken">
      model.area > 0 ? model.area * length(across(model.normal)) * spacing
                       * series(k, 4, weight(across(offset()) + ((k + 0.5) * spacing - model.inset) * behind()))
                     : m / rho * weight(across(offset()))
    </Function>
    <Function name="solid_up_to" of="y">taken() * (above(0) - above(y))</Function>
    <Function name="solid_at" of="y">taken() * above(0) * max(1 - abs(height() - y) / spacing, 0) / spacing</Function>
  </Variables>
  <Tools>
    <Tool name="shelf" type="each" on="solids" where="0.75 * spacing > length(across(offset())) and model.area == 0 and weight_of(case.level) > 0" run="probes"><![CDATA[
      let facing = dot(model.normal, up());
      let face = dot(offset(), up()) + model.inset * facing;
      wet_shelf max= facing > 0.3 and p > 0.9 * rho * length(g) * spacing ? face : 0;
      dry_ceiling min= facing < -0.3 and p == 0 and face > 0 ? face : inf;
    ]]></Tool>
    <Tool name="wetted_length" type="each" on="fluids" where="is_near() and not model.is_screened(across(offset()))" run="probes">
      let part = model.bulk_of(m / rho) * weight(across(offset())) * above(0);
      wetted_length += part;
      ceded_length += finer_share() * part;
    </Tool>
    <Tool name="solid0" type="each" on="solids" where="is_near()" run="probes">
      solid0 += solid_up_to(length0());
      slope0 += solid_at(length0());
    </Tool>
    <Tool name="solid1" type="each" on="solids" where="is_near()" run="probes">
      solid1 += solid_up_to(length1());
      slope1 += solid_at(length1());
    </Tool>
    <Tool name="solid2" type="each" on="solids" where="is_near()" run="probes">
      solid2 += solid_up_to(length2());
      slope2 += solid_at(length2());
      ceded_length += finer_share() * solid_up_to(length2());
    </Tool>
    <Tool name="reading" type="set" run="probes">
      reading = base() + length3() - ceded_length;
      last_base = base();
    </Tool>
  </Tools>
  <Column value="reading + (case.level > 0 ? -coarser_reading : dot(at, case.vertical))" unit="m" weight="1"/>
</Component>
