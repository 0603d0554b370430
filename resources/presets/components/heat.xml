<Component element="Heat" in="Probes">
  <Help>A probe of the [heat flow](heat.md) into solids, from the fluid and from other solids. Values are per metre in 2D.</Help>
  <Attribute name="on" required="true" check="solids">The walls, bodies or elastic solids whose heat flows are summed</Attribute>
  <Variables>
    <Variable name="sum"/>
  </Variables>
  <Require that="case.has_heat > 0">this case has no heat. Give the fluid a 'conductivity' and a 'heat_capacity', and a solid a 'temperature'.</Require>
  <Tools>
    <Tool name="heat" type="each" on="these" run="probes" enabled="case.has_heat">sum += (1 - model.ceded) * (model.wet_heat.x + model.wet_heat.y + model.dry_heat);</Tool>
  </Tools>
  <Column value="sum" unit="W" unit_2d="W/m" weight="1"/>
</Component>
