<!-- The geometry of solids, as moving walls, bodies and probes know it. -->
<Preset>
  <Variables>
    <Field name="normal" type="vec" value="cell.normal" help="The outward normal of a particle in a solid's outermost layer. It is 0 at an edge"/>
    <Field name="slide" type="vec" help="The tangential velocity of a solid's surface that slides in place"/>
    <Field name="wall_acceleration" type="vec" help="The acceleration of a solid particle, which is kept after `dudt` is reset"/>
    <Field name="seepage_p" help="The excess of the fluid pressure around a body's particle over the pressure in the adjacent gaps. A scheme may use it to let fluid seep away"/>
    <Field name="inset" value="cell.inset" help="The distance from a particle in a solid's outermost layer to the surface"/>
    <Field name="area" value="cell.area" help="The surface area that a particle of a thin plate represents. It is 0 for other particles"/>
    <Field name="plate_normal" type="vec" help="The direction from the nearest thin plate to a fluid particle"/>
    <Field name="plate_height" help="The distance from a fluid particle to the nearest thin plate"/>
    <Field name="plate_cover" help="The degree, from 0 to 1, to which a fluid particle lies over the nearest thin plate"/>
    <Function name="is_screened" of="away" help="Whether the nearest thin plate lies between the particle and a point. `away` is the vector from the point to the particle">
      plate_cover > 0.5 and dot(away, plate_normal) > plate_height
    </Function>
    <Function name="disc_kernel" of="q, reach" help="The Wendland kernel in one dimension fewer than the case has, at the distance q times the support radius `reach`">
      case.dims == 2 ? 1.25 / reach * (1 - q)^3 * (3 * q + 1) : 7 / (pi * reach^2) * (1 - q)^4 * (4 * q + 1)
    </Function>
    <Field name="solid_fraction" help="The solid volume fraction at a fluid particle: 1 minus the porosity"/>
    <Function name="bulk_of" of="amount" help="A particle's mass or volume divided by the porosity, which gives the bulk amount that it occupies in a porous medium">amount / (1 - solid_fraction)</Function>
    <Field name="deviator" type="mat" help="The deviatoric stress that a soil sustains at rest"/>
    <Field name="pore_p" help="The pore water pressure in a soil, or in the soil next to a solid particle"/>
    <Function name="liquid_p" help="The part of a solid particle's pressure that can enter a gap: the pore pressure in a case with soil, and otherwise `p`">case.has_soils > 0 ? pore_p : p</Function>
    <Variable name="liquid_density" value="case.density" help="The density of the heaviest fluid, excluding soils"/>
    <Field name="wet_heat" type="vec" help="The heat flow from the fluid into a solid particle, in W: x at the front face, and y at the back of a plate"/>
    <Field name="viscous_mass" help="An upper bound on the fluid mass that a solid particle drags along by viscosity in one step"/>
    <Field name="ceded" help="The fraction of a particle's load or work that is counted on other refinement levels"/>
    <Field name="seam_load" type="vec" help="The load on a solid particle that this refinement level carries in addition to its share, for the probes"/>
    <Field name="arm" type="vec" help="The position of a moving solid's particle relative to the centre of rotation, before any motion"/>
    <Field name="first_normal" type="vec" help="The `normal` of a moving solid's particle, before any motion"/>
  </Variables>
</Preset>
