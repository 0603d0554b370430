<Component element="Displacement" in="Probes">
  <Help>A probe of the displacement of a point in an [elastic solid](elastic.md) or a [soil](granular.md).</Help>
  <Attribute name="on" required="true">The elastic solid or soil to measure</Attribute>
  <Attribute name="at" unit="m" required="true">The point's undeformed position, which may be on the surface</Attribute>
  <Link to="on" prefix="its_" names="spacing, is_elastic, is_granular"/>

  <Variables>
    <Variable name="at" type="vec"/>
    <Variable name="its_spacing" value="spacing"/>
    <Variable name="its_is_elastic" kind="constant"/>
    <Variable name="its_is_granular" kind="constant"/>
    <Variable name="first_weights"/>
    <Variable name="weights"/>
    <Variable name="sum" type="vec"/>
    <Variable name="mean" type="vec"/>
    <Variable name="mean_of_nodes" type="vec" nodes="mean"/>
    <Function name="weight" of="place">max(1 - length(image(at - place)) / (1.5 * its_spacing), 0)^2</Function>
  </Variables>
  <Require that="its_is_elastic + its_is_granular > 0">'on' must name an elastic solid or a soil. A body's place is in bodies.csv.</Require>

  <Tools nodes="these">
    <Tool name="sums" type="each" on="these" run="always" after="end" enabled="its_is_elastic">
      weights += weight(r);
      sum += weight(r) * (model.displacement + model.node_gradient * image(at - r));
    </Tool>
    <Tool name="mean" type="set" run="always" after="end" enabled="its_is_elastic">mean = sum / max(weights, 1e-20);</Tool>
    <Tool name="on_solid" type="assert" condition="weights > 0" at="at" run="setup" after="end" enabled="its_is_elastic">
      The point of this probe is not on the solid. Give it where the solid is written, in metres.
    </Tool>
  </Tools>
  <!-- A soil's grains part, so this follows the mean of those that started round the point. -->
  <Tools>
    <Tool name="first_sums" type="each" on="these" run="setup" enabled="its_is_granular">first_weights += weight(r);</Tool>
    <Tool name="in_soil" type="assert" condition="first_weights > 0" at="at" run="setup" enabled="its_is_granular">
      The point of this probe is not in the soil. Give it where the soil is written, in metres.
    </Tool>
    <Tool name="soil_sums" type="each" on="these" run="probes" enabled="its_is_granular">
      weights += weight(r - model.displacement);
      sum += weight(r - model.displacement) * model.displacement;
    </Tool>
  </Tools>
  <Column value="its_is_elastic > 0 ? mean_of_nodes : sum / max(weights, 1e-20)" unit="m"/>
</Component>
