<Component element="Waves" in="Wall">
  <Help>Moves its wall so that it [makes the wave](waves.md) that is asked for.</Help>
  <Attribute name="kind" choices="regular, irregular, solitary, focused">Of the waves</Attribute>
  <Attribute name="maker" choices="piston, flap">How the wall moves</Attribute>
  <Attribute name="height" unit="m" required="true">
    From trough to crest. For an irregular sea the significant height, and for a solitary wave or a focused group that of the crest above the still water
  </Attribute>
  <Attribute name="period" unit="s" required="true" when="not kind.solitary">For an irregular sea or a focused group, that of the peak</Attribute>
  <Attribute name="depth" unit="m" required="true">Of the still water at the paddle. If the case has other water there, it gets a warning</Attribute>
  <Attribute name="hinge" unit="m" required="true" when="maker.flap">A point of the hinge, which may be above or below the floor</Attribute>
  <Attribute name="level" unit="m" when="maker.flap">The height of the still surface; `depth`</Attribute>
  <Attribute name="direction" direction="true" default="x">In which the waves go: an axis such as `-x`, or a level vector</Attribute>
  <Attribute name="absorb" choices="true, false">Whether the paddle [absorbs](waves.md#what-comes-back) the waves that come back to it</Attribute>
  <Attribute name="at" unit="m" required="true" when="kind.focused">Where the group focuses, without the last axis</Attribute>
  <Attribute name="time" unit="s" required="true" when="kind.focused">When it does</Attribute>
  <Attribute name="start" unit="s">When the paddle starts; 0</Attribute>
  <Attribute name="ramp" unit="s" when="not kind.solitary">How long it takes to reach its stroke; two periods</Attribute>
  <Attribute name="order" when="kind.regular">Of Stokes' theory, 1 or 2; 2</Attribute>
  <Attribute name="gamma" when="kind.irregular or kind.focused">JONSWAP's peak enhancement; 3.3</Attribute>
  <Attribute name="seed" when="kind.irregular">Any number; 1</Attribute>
  <Attribute name="components" when="kind.irregular or kind.focused">How many waves it is made of, up to 1,000; 128</Attribute>
  <Provides fact="has_waves"/>

  <Include file="waves/regular.xml" when="kind.regular"/>
  <Include file="waves/irregular.xml" when="kind.irregular"/>
  <Include file="waves/solitary.xml" when="kind.solitary"/>
  <Include file="waves/focused.xml" when="kind.focused"/>
  <Include file="waves/absorbing.xml" when="absorb.true"/>
  <Variables when="absorb.false">
    <Function name="correction">0</Function>
  </Variables>
  <Motion translate="{scope}.shift()" when="maker.piston"/>
  <Motion rotate="{scope}.lean()" about="{scope}.hinge" when="maker.flap and dims == 2"/>
  <Motion rotate="{scope}.lean()" about="{scope}.hinge" axis="{scope}.axis" when="maker.flap and dims == 3"/>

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
