<!--
  Each level's region reaches so far past the next finer one that the water between them is wholly its own.
  refine/shared.xml says how the levels are coupled.
-->
<Component element="Refine" in="Case" place="region">
  <Help>A [refinement region](refinement.md), with finer particles and shorter time steps, inside its shapes or around a solid.</Help>
  <Attribute name="spacing" unit="m" required="true" check="positive">
    The particle spacing in the region: the case's spacing, halved one to eight times
  </Attribute>
  <Attribute name="around" check="any_solid">The wall, body or elastic solid to refine around, as an alternative to shapes</Attribute>
  <Attribute name="distance" unit="m">
    The margin by which the region extends beyond the solid or the shapes. Around a solid it is at least 6 of the region's spacings in 2D, and 4 in
    3D. Default: 0
  </Attribute>
  <Attribute name="with" check="solid" when="not around">
    The wall or body that the region moves with. Give the region's shapes in the coordinates of that solid's shapes, before any motion
  </Attribute>
  <Needs fields="rho0, rho_recent, convergence, lead, dr, grad_p, grad_C, kernel_support, least_gap, overlap, follow_weight" variables="dt_before" functions="short_of_walls"
         anchors="flow, density, drift, move"/>
  <Link to="with, around" names="turned, carried"/>
  <Shows field="m"/>
  <Shared file="refine/shared.xml"/>

  <Variables>
    <Variable name="spacing"/>
    <Variable name="distance"/>
    <Variable name="middle" type="vec" kind="fact"/>
    <Variable name="gap_to_faces" kind="fact"/>
    <Variable name="halvings" value="log(case.spacing / spacing) / log(2)"/>
    <Variable name="levels" value="clamp(round(halvings), 1, 8)"/>
    <!-- For a region that stands still. -->
    <Function name="turned" of="v">v</Function>
    <Function name="carried" of="point">vec(0)</Function>

    <Function name="spacing_of" of="level">case.spacing / 2^level</Function>
    <Function name="reach" of="level">max(distance, least_distance()) + 2 * model.nesting * (spacing_of(level) - spacing_of(levels))</Function>
    <!-- How far from its shapes a level is filled at the start. -->
    <Function name="extent" of="level">level > levels ? -1 : reach(level) + (model.margin + 4) * spacing_of(level - 1)</Function>
    <!-- Only the coarsest level has inlets and outlets, and the others keep so far from them. -->
    <Function name="clearance" of="level">model.nesting * (2 * case.spacing - 2 * spacing_of(level)) + 2 * case.spacing</Function>
    <!-- How far a point is past the edge of a level, in spacings of the next coarser. -->
    <Function name="beyond" of="point, level">
      level > levels ? inf : max(distance_of(unturned(image(point - middle - carried(middle)))) - reach(level),
                                 clearance(level) - case.distance_to_faces(point)) / spacing_of(level - 1)
    </Function>
    <Function name="weight" of="point, level">level > 0 ? model.weight_at(beyond(point, level)) : 1</Function>
  </Variables>
  <Variables when="around">
    <Function name="least_distance">model.least_layer * spacing_of(levels - 1)</Function>
  </Variables>
  <Variables when="not around">
    <Function name="least_distance">0</Function>
  </Variables>
  <Variables when="dims == 2">
    <Function name="unturned" of="v">mat(turned(vec(1, 0)), turned(vec(0, 1))) * v</Function>
  </Variables>
  <Variables when="dims == 3">
    <Function name="unturned" of="v">mat(turned(vec(1, 0, 0)), turned(vec(0, 1, 0)), turned(vec(0, 0, 1))) * v</Function>
  </Variables>
  <Require that="distance >= 0">'distance' cannot be negative.</Require>
  <Require that="halvings > 0.5">the 'spacing' of a region is at most half the case's, which is the coarsest.</Require>
  <Require that="8.5 > halvings">the 'spacing' of a region is at least the case's over 256. Lengths are in metres.</Require>
  <Require that="0.01 > abs(halvings - levels)" warning="case">
    levels are a factor of two apart, so this region has a spacing of {spacing_of(levels)} m, and not {spacing} m.
  </Require>
  <Require that="gap_to_faces > clearance(levels)" warning="case">
    within {clearance(levels)} m of an inlet or an outlet the water is coarser, and this region reaches in there. Move the opening farther off.
  </Require>
  <Require that="distance + case.spacing > distance_of(clamp(middle, case.low, case.high) - middle)" warning="case" when="not (around or with)">
    this region lies outside the domain. Lengths are in metres.
  </Require>
</Component>
