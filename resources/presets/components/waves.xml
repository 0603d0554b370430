<Component element="Waves" in="Wall" levels="coarsest">
  <Help>Moves its wall so that it [makes the wave](waves.md) that is asked for.</Help>
  <Attribute name="kind" choices="regular, irregular, solitary, focused, series">Of the waves</Attribute>
  <Attribute name="maker" choices="piston, flap">How the wall moves</Attribute>
  <Attribute name="height" unit="m" required="true" when="not kind.series">
    From trough to crest. For an irregular sea the significant height, and for a solitary wave or a focused group that of the crest above the still water
  </Attribute>
  <Attribute name="period" unit="s" required="true" when="not (kind.solitary or kind.series)">For an irregular sea or a focused group, that of the peak</Attribute>
  <Attribute name="depth" unit="m" required="true">Of the still water at the paddle. If the case has other water there, it gets a warning</Attribute>
  <Attribute name="hinge" unit="m" required="true" when="maker.flap">A point of the hinge, which may be above or below the floor</Attribute>
  <Attribute name="level" unit="m" when="maker.flap">The height of the still surface; `depth`</Attribute>
  <Attribute name="direction" direction="true" default="x">In which the waves go: an axis such as `-x`, or a level vector</Attribute>
  <Attribute name="absorb" choices="true, false">Whether the paddle [absorbs](waves.md#what-comes-back) the waves that come back to it</Attribute>
  <Attribute name="at" unit="m" when="kind.focused or kind.series">
    Where a group focuses, which it must have; or where a series is wanted, by default at the paddle. It leaves out the last axis
  </Attribute>
  <Attribute name="file" required="true" when="kind.series">A [table](cases.md#tables) of the time and the surface's height</Attribute>
  <Attribute name="columns" when="kind.series">Names [its columns](cases.md#functions-from-a-table), to choose one of several</Attribute>
  <Attribute name="time" unit="s" required="true" when="kind.focused">When it does</Attribute>
  <Attribute name="start" unit="s">When the paddle starts; 0</Attribute>
  <Attribute name="ramp" unit="s" when="not kind.solitary">How long it takes to reach its stroke; two periods</Attribute>
  <Attribute name="order" when="kind.regular">Of Stokes' theory, 1 or 2; 2</Attribute>
  <Attribute name="gamma" when="kind.irregular or kind.focused">JONSWAP's peak enhancement; 3.3</Attribute>
  <Attribute name="seed" when="kind.irregular">Any number; 1</Attribute>
  <Attribute name="components" when="kind.irregular or kind.focused">How many waves it is made of, up to 1,000; 128</Attribute>
  <Attribute name="angle" unit="rad" when="dims == 3 and (kind.regular or kind.irregular)">
    Of [oblique waves](waves.md#oblique-and-short-crested-seas), to the left of `direction`; 0
  </Attribute>
  <Attribute name="spreading" unit="rad" when="dims == 3 and kind.irregular">The standard deviation of their directions; 0</Attribute>
  <Attribute name="segments" when="angle or spreading">How many stretches of the paddle absorb by themselves; 16</Attribute>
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
