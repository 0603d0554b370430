<Component element="Average" in="Case">
  <Help>[Time averages and extremes](averages.md) of fields on a grid, with the fraction of the time for which each point is wet.</Help>
  <Attribute name="fields" default="u, p">The fields to average, which may include the case's own</Attribute>
  <Attribute name="from" unit="s">The start time of the averaging. Default: 0</Attribute>
  <Attribute name="to" unit="s">The end time of the averaging. Default: the end of the run</Attribute>
  <Attribute name="min" unit="m" required="true">The lower corner of the grid</Attribute>
  <Attribute name="max" unit="m" required="true">The upper corner of the grid. Make it equal to `min` on some axes for a plane or a line</Attribute>
  <Attribute name="pitch" unit="m" check="positive">The greatest distance between grid points. Default: the case's particle spacing</Attribute>
  <Attribute name="every" unit="s" check="positive">
    The sampling interval. Default: the time in which the fastest expected flow travels one particle spacing
  </Attribute>
  <Attribute name="on">The fluids to sample. Default: all</Attribute>
  <Attribute name="name" default="average">The name of the output file, without `.vti`</Attribute>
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
