<!--
  The pressure on a piece of the surface is the Shepard mean over the fluid before it, carried to the piece
  hydrostatically as a wall's own is (Adami, Hu and Adams 2012). Friction and impacts come from the solid's particles.
-->
<Component element="Loads" in="Case" place="surface">
  <Help>
    Output of the [pressure and shear on a solid's surface](loads.md), as a time series of meshes and of tables of nodal forces. A `Mesh` inside this
    element replaces the solid's own surface mesh.
  </Help>
  <Attribute name="on" required="true" check="solid">The wall or body whose loads are written</Attribute>
  <Attribute name="every" unit="s" required="true" check="positive">The output interval</Attribute>
  <Attribute name="name">The prefix of the file names. Default: the solid's name</Attribute>
  <Attribute name="within" unit="m" check="positive" when="Mesh">
    The greatest distance allowed between the `Mesh` and the solid's surface. Default: two particle spacings
  </Attribute>
  <Attribute name="subdivide" choices="false, true" when="not Mesh">
    Whether the triangles of the solid's `Mesh` shapes are cut down to about the particle spacing. Use it for a pressure map on a coarse CAD mesh
  </Attribute>
  <Attribute name="balance" choices="true, false">
    Whether the nodal forces are [corrected to add up](loads.md#the-balance) to the reading of a `Force` probe
  </Attribute>
  <Needs fields="load, wet_heat, ceded, seam_load, normal, inset, area, arm, plate_normal, plate_height, plate_cover" variables="liquid_density" functions="bulk_of, liquid_p, wall_load, wall_stress" anchors="moved"/>
  <Link to="on" names="carried, acceleration_of"/>
  <Shared file="probes/slits.xml"/>
  <Shared file="samples/particles.xml"/>
  <Shared file="samples/wall_loads.xml"/>

  <Variables>
    <!-- For a solid that stands still. -->
    <Function name="carried" of="point">vec(0)</Function>
    <Function name="acceleration_of" of="point">vec(0)</Function>

    <!-- The tool gives these for each piece. -->
    <Variable name="point" type="vec"/>
    <Variable name="wetness"/>
    <Variable name="mean_p"/>
    <Variable name="moment_rho" type="vec"/>

    <Function name="carried_p">mean_p - dot(g - acceleration_of(point), moment_rho)</Function>
    <!-- A piece that is half wet is at the waterline. Only one that air cannot get to bears suction. -->
    <Function name="pressure">
      carried_p() * (carried_p() > 0 ? min(2 * wetness, 1) : clamp((wetness - 0.8) / 0.15, 0, 1))
    </Function>
  </Variables>
  <Tools>
    <Tool name="write" type="surface-loads" on="these" run="probes" takes="label=name, interval=every, balance"
          fields="p, rho" reach="model.support" volume="model.sampled_volume" screen="model.screen"
          place="point + carried(point)" pressure="pressure()" share="case.share(point + carried(point))"
          normal="model.load_normal" total="model.own_load" front="model.front_load" back="model.back_load"
          heat="model.side_heat" has_heat="case.has_heat"/>
  </Tools>
</Component>
