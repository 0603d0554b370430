<Component element="Average" in="Case">
  <Help>[Means and extremes over time](averages.md), on a grid, with the share of the time for which each point is wet.</Help>
  <Attribute name="fields" default="u, p">A list of fields, such as the case's own</Attribute>
  <Attribute name="from" unit="s">When it starts; 0</Attribute>
  <Attribute name="to" unit="s">When it ends; with the run</Attribute>
  <Attribute name="min" unit="m" required="true">The grid's lower corner</Attribute>
  <Attribute name="max" unit="m" required="true">Its upper corner. Where the two are equal, the grid is a plane or a line</Attribute>
  <Attribute name="pitch" unit="m" check="positive">The most that its points are apart; the case's spacing</Attribute>
  <Attribute name="every" unit="s" check="positive">The time between samples; that in which the fastest flow that is foreseen crosses a spacing</Attribute>
  <Attribute name="on">A list of the fluids that count; all</Attribute>
  <Attribute name="name" default="average">That of its file, without `.vti`</Attribute>
  <Needs fields="plate_normal, plate_height, plate_cover" functions="bulk_of"/>
  <Needs variables="c0" when="not every"/>
  <Shared file="samples/particles.xml"/>

  <Variables>
    <Variable name="min" type="vec"/>
    <Variable name="max" type="vec"/>
    <Variable name="from"/>
    <Variable name="pitch" value="case.spacing"/>
  </Variables>
  <Variables when="every"><Variable name="every"/></Variables>
  <Variables when="not every"><Variable name="every" value="10 * case.spacing / model.c0"/></Variables>
  <Require that="length(max(min - case.high, 0)) + length(max(case.low - max, 0)) == 0">
    this grid is outside the domain. Lengths are in metres.
  </Require>
  <Require that="case.duration > from or from == 0" warning="case">
    this average starts at {from} s, and the case ends at {case.duration} s.
  </Require>
  <Tools>
    <Tool name="sample" type="average" run="probes" takes="label=name, fluids=on, fields, to"
          min="min" max="max" pitch="pitch" from="from" interval="every"
          reach="2.5 * spacing" volume="model.sampled_volume" screen="model.screen" leads="model.own_weight"/>
  </Tools>
</Component>
