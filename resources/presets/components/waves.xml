<Component element="Waves" in="Wall" levels="coarsest">
  <Help>A [wave maker](waves.md), which moves its wall as a paddle to generate the specified waves.</Help>
  <Attribute name="kind" choices="regular, irregular, solitary, focused, series">The type of waves</Attribute>
  <Attribute name="maker" choices="piston, flap">The type of paddle</Attribute>
  <Attribute name="height" unit="m" required="true" when="not kind.series">
    The wave height, from trough to crest. For an irregular sea it is the significant wave height. For a solitary wave or a focused group it is the
    crest's height above still water
  </Attribute>
  <Attribute name="period" unit="s" required="true" when="not (kind.solitary or kind.series)">
    The wave period. For an irregular sea or a focused group it is the peak period
  </Attribute>
  <Attribute name="depth" unit="m" required="true">The still water depth at the paddle. A warning is given if the case's actual depth differs</Attribute>
  <Attribute name="hinge" unit="m" required="true" when="maker.flap">A point on the flap's hinge line, which may be above or below the floor</Attribute>
  <Attribute name="level" unit="m" when="maker.flap">The elevation of the still water surface. Default: `depth`</Attribute>
  <Attribute name="direction" direction="true" default="x">The direction of wave propagation: an axis such as `-x`, or a horizontal vector</Attribute>
  <Attribute name="absorb" choices="true, false">Whether the paddle has [active absorption](waves.md#what-comes-back) of reflected waves</Attribute>
  <Attribute name="at" unit="m" when="kind.focused or kind.series">
    The horizontal position where a group focuses, or where a time series is reproduced. A focused group requires it. Default for a series: the
    paddle's position
  </Attribute>
  <Attribute name="file" required="true" when="kind.series">A [table](cases.md#tables) of time and surface elevation</Attribute>
  <Attribute name="columns" when="kind.series">The names of [the table's columns](cases.md#functions-from-a-table), to select one of several records</Attribute>
  <Attribute name="time" unit="s" required="true" when="kind.focused">The time at which the group focuses</Attribute>
  <Attribute name="start" unit="s">The time at which the paddle starts, or for a series, at which the record's time 0 falls. Default: 0</Attribute>
  <Attribute name="ramp" unit="s" when="not kind.solitary">The ramp-up time, in which the paddle reaches its full stroke. Default: two periods</Attribute>
  <Attribute name="order" when="kind.regular">The order of Stokes wave theory, 1 or 2. Default: 2</Attribute>
  <Attribute name="gamma" when="kind.irregular or kind.focused">The JONSWAP peak enhancement factor. Default: 3.3</Attribute>
  <Attribute name="seed" when="kind.irregular">The random seed of the sea, which may be any number. Default: 1</Attribute>
  <Attribute name="components" when="kind.irregular or kind.focused">The number of wave components, up to 1,000. Default: 128</Attribute>
  <Attribute name="angle" unit="rad" when="dims == 3 and (kind.regular or kind.irregular)">
    The angle of [oblique waves](waves.md#oblique-and-short-crested-seas), positive to the left of `direction`. Default: 0
  </Attribute>
  <Attribute name="spreading" unit="rad" when="dims == 3 and kind.irregular">
    The directional spreading: the standard deviation of the wave direction. Default: 0
  </Attribute>
  <Attribute name="segments" when="angle or spreading">The number of paddle segments that absorb independently. Default: 16</Attribute>
  <Given that="at or not kind.focused">a focused group needs 'at', where it focuses.</Given>
  <Provides fact="has_waves"/>

  <Include file="waves/regular.xml" when="kind.regular"/>
  <Include file="waves/irregular.xml" when="kind.irregular"/>
  <Include file="waves/solitary.xml" when="kind.solitary"/>
  <Include file="waves/focused.xml" when="kind.focused"/>
  <Include file="waves/series.xml" when="kind.series"/>
  <Variables when="kind.series and at"><Variable name="distance_ahead" kind="fact"/></Variables>
  <Variables when="kind.series and not at"><Variable name="distance_ahead" kind="constant"/></Variables>
  <Include file="waves/absorbing.xml" when="absorb.true and not (angle or spreading)"/>
  <Include file="waves/segmented.xml" when="angle or spreading"/>
  <Include file="waves/absorbing_segments.xml" when="absorb.true and (angle or spreading)"/>
  <Variables when="absorb.false or angle or spreading"><Function name="correction">0</Function></Variables>
  <Variables when="absorb.false and (angle or spreading)"><Function name="correction_at" of="side">0</Function></Variables>
  <Motion translate="vec(0)" when="angle or spreading"/>
  <Motion translate="{scope}.shift()" when="maker.piston and not (angle or spreading)"/>
  <Motion rotate="{scope}.lean()" about="{scope}.hinge" when="maker.flap and dims == 2"/>
  <Motion rotate="{scope}.lean()" about="{scope}.hinge" axis="{scope}.axis" when="maker.flap and dims == 3 and not (angle or spreading)"/>

  <Variables>
    <Variable name="depth_ahead" kind="fact"/>
  </Variables>
  <Require that="depth_ahead > 0" warning="case">
    there is no water in front of this paddle. Check its place, and the waves' 'direction'.
  </Require>
  <Require that="depth_ahead == 0 or max(spacing, 0.05 * depth_ahead) >= abs(depth_ahead - depth)" warning="case">
    'depth' is {depth} m, but the water at this paddle is {depth_ahead} m deep, so the waves will not have the height that
    is asked for.
  </Require>
</Component>
