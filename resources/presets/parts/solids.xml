<!-- The geometry of solids, as moving walls, bodies and probes know it. -->
<Preset>
  <Variables>
    <Field name="normal" type="vec" value="cell.normal" help="Of a solid's outermost particle: the way out. It is 0 at an edge"/>
    <Field name="slide" type="vec" help="The velocity at which a solid's surface slides within itself"/>
    <Field name="wall_acceleration" type="vec" help="That of a solid's particle, which outlasts `dudt`"/>
    <Field name="seepage_p" help="Of a body's particle: by how much the pressure of the fluid round it passes that in the gaps beside it. A scheme may let fluid seep away by this"/>
    <Field name="inset" value="cell.inset" help="How far a solid's surface is from its outermost particle"/>
    <Field name="area" value="cell.area" help="How much of a plate's surface the particle stands for; else 0"/>
    <Field name="plate_normal" type="vec" help="Of a particle of fluid: the way from the nearest plate"/>
    <Field name="plate_height" help="Of a particle of fluid: how far the nearest plate is"/>
    <Field name="plate_cover" help="From 0 to 1, how wholly the particle is over that plate"/>
    <Function name="is_screened" of="away" help="Whether that plate is between the particle and a point, from which `away` leads to it">
      plate_cover > 0.5 and dot(away, plate_normal) > plate_height
    </Function>
    <Function name="disc_kernel" of="q, reach" help="Wendland's kernel in one dimension fewer than the case has, at q times its reach">
      case.dims == 2 ? 1.25 / reach * (1 - q)^3 * (3 * q + 1) : 7 / (pi * reach^2) * (1 - q)^4 * (4 * q + 1)
    </Function>
    <Field name="solid_fraction" help="Of a particle of fluid: 1 less the porosity round it"/>
    <Function name="bulk_of" of="amount" help="A particle's mass or volume with the pores' solid counted as fluid, by which it takes up room">amount / (1 - solid_fraction)</Function>
    <Field name="deviator" type="mat" help="The stress besides the pressure that a soil bears at rest"/>
    <Field name="pore_p" help="The pressure of the water in a soil's pores, or in those beside a solid's particle"/>
    <Function name="liquid_p" help="The part of a solid's pressure that can get into a gap">case.has_soils > 0 ? pore_p : p</Function>
    <Variable name="liquid_density" value="case.density" help="That of the heaviest fluid that is no soil"/>
    <Field name="wet_heat" type="vec" help="The heat that a solid's particle takes from the fluid, in W: in x at its front, and in y at a plate's back"/>
    <Field name="viscous_mass" help="Of a solid's particle: a bound on the mass that viscosity makes it drag along within a step"/>
    <Field name="ceded" help="The part of a particle's load or work that counts on other levels of spacing"/>
    <Field name="seam_load" type="vec" help="What a solid's particle bears on this level besides that share, for the probes"/>
    <Field name="arm" type="vec" help="Where a moving solid's particle was written, from the point that the solid turns about"/>
    <Field name="first_normal" type="vec" help="Its `normal` there"/>
  </Variables>
</Preset>
