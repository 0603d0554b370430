<Component element="Force" extends="Probe">
  <Help>A probe of the fluid's force on solids, including shear. `NAME.moment` is its moment. Values are per metre in 2D.</Help>
  <Attribute name="on" required="true" check="solids">The walls, bodies, elastic solids or soils whose loads are summed</Attribute>
  <Attribute name="about" unit="m">The reference point of the moment. Default: the solid's centre of rotation, or else the origin</Attribute>
  <Needs fields="load, ceded, seam_load, normal, inset, area, arm" variables="liquid_density" functions="bulk_of, liquid_p"/>
  <Shared file="probes/slits.xml"/>
  <Link to="with, on" prefix="host_" names="about"/>

  <Variables>
    <Variable name="host_about" type="vec"/>
    <Variable name="about" type="vec" value="host_about"/>
    <Variable name="sum" type="vec"/>
    <Variable name="moment" type="axial"/>
  </Variables>
  <Tools>
    <Tool name="force" type="each" on="these" run="probes">
      let own_load = (1 - model.ceded) * model.load + model.seam_load;
      sum += own_load;
      moment += cross(r - about - carried(about), own_load);
    </Tool>
  </Tools>
  <Column value="sum" unit="N" unit_2d="N/m" weight="1"/>
  <Column name="moment" value="moment" unit="N m" unit_2d="N m/m" weight="1"/>
</Component>
