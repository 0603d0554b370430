<Component element="Displacement" in="Probes">
  <Help>How far a point of an [elastic solid](elastic.md) has moved.</Help>
  <Attribute name="on" required="true">The solid</Attribute>
  <Attribute name="at" unit="m" required="true">The point, where it was written. It may be on the surface</Attribute>
  <Link to="on" element="Elastic" prefix="node_" names="spacing"/>

  <Variables>
    <Variable name="at" type="vec"/>
    <Variable name="node_spacing"/>
    <Variable name="weights"/>
    <Variable name="sum" type="vec"/>
    <Variable name="mean" type="vec"/>
    <Variable name="moved" type="vec" nodes="mean"/>
    <Function name="weight">max(1 - length(at - r) / (1.5 * node_spacing), 0)^2</Function>
  </Variables>
  <Tools nodes="these">
    <Tool name="sums" type="each" on="these" run="always" after="end">
      weights += weight();
      sum += weight() * (model.displacement + model.node_gradient * (at - r));
    </Tool>
    <Tool name="mean" type="set" run="always" after="end">mean = sum / max(weights, 1e-20);</Tool>
    <Tool name="on_solid" type="assert" condition="weights > 0" at="at" run="setup" after="end">
      The point of this probe is not on the solid. Give it where the solid is written, in metres.
    </Tool>
  </Tools>
  <Column value="moved" unit="m"/>
</Component>
