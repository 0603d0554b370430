<!--
  The default model: weakly compressible delta-SPH, with walls of particles that take their pressure
  from the fluid. docs/model.md has its equations and their sources.

  The integrator lays out the step. Each of the other parts adds its terms to one of the step's two
  sweeps, at the anchors `forces` and `flow`.
-->
<Preset>
  <Include file="parts/base.xml"/>
  <Include file="parts/helpers.xml"/>

  <Variables>
    <!-- Gravity along a periodic axis drives the flow until the run ends, or until viscosity holds it: between two
         walls, or under a free surface if there is gravity across the flow too. -->
    <Function name="driven_speed">
      case.top_drive > 0
          ? case.top_drive * min(case.drive_time, case.breadth^2 / ((case.top_gravity > 0 ? 2 : 8) * case.viscosity)) : 0
    </Function>
    <!-- All levels of spacing have one sound speed. -->
    <Function name="finest_h">h * 2^(case.level - case.finest_level)</Function>
    <Function name="pressed_speed">sqrt(2 * case.pressure / max(case.density, 1e-6))</Function>
    <Function name="capillary_speed">sqrt(case.surface_tension / (max(case.density, 1e-6) * finest_h()))</Function>
    <!-- In creeping flow the pressure is viscous: in a gap, some 20 rho nu U / h. This is the speed that it stands for, as far as
         the step that viscosity needs anyway can carry ten times that. With implicit steps, it is that of the flow as a whole. -->
    <Function name="bulk_creeping_speed">sqrt(4 * case.speed * case.viscosity / max(case.breadth, finest_h()))</Function>
    <Function name="creeping_speed">
      case.density == 0 ? 0 : implicit > 0 ? bulk_creeping_speed() : min(sqrt(20 * case.speed * case.viscosity / finest_h()), 0.6 * case.viscosity / finest_h())
    </Function>
    <!-- With no fluid, this sets only the longest step and the stiffness of contacts. -->
    <Function name="dry_speed">case.has_bodies > 0 and case.density == 0 ? 20 * finest_h() / clamp(case.duration, 1e-6, 1) : 0</Function>
    <!-- A pocket of gas has the stiffness of air at sea level, and the liquid on it has to be stiffer. -->
    <Variable name="gas_stiffness" value="1.4 * 101325"/>
    <Function name="is_far_lighter" of="density" help="Whether a fluid of this density is light enough, beside the densest fluid, to be treated as a gas">case.density > 20 * density</Function>
    <Function name="is_real_gas" of="density">5 > density and is_far_lighter(density)</Function>
    <Function name="cushioned_speed">is_real_gas(case.least_density) ? 0.1 * sqrt(4 * gas_stiffness / case.density) : 0</Function>
    <Function name="inviscid_speed">
      max(sqrt(2 * case.top_gravity * case.fall_height), case.speed, driven_speed(), pressed_speed(), capillary_speed(), dry_speed(), cushioned_speed())
    </Function>
    <Function name="least_sound_speed">case.sound_speed > 0 ? case.sound_speed : 10 * max(inviscid_speed(), bulk_creeping_speed())</Function>
    <!-- An implicit step costs as much as several explicit ones. Those are shorter in a gas. -->
    <Function name="implicit_from">is_far_lighter(case.least_density) ? 0.12 : 0.6</Function>
    <Variable name="implicit" kind="constant" value="case.viscosity_varies > 0 or case.top_viscosity > implicit_from() * finest_h() * least_sound_speed() ? 1 : 0" help="1 to integrate viscosity with [implicit steps](viscosity.md#implicit-steps), or 0 for explicit steps"/>
    <Variable name="foreseen_speed" value="max(inviscid_speed(), creeping_speed())"/>
    <Variable name="c0" value="case.sound_speed > 0 ? case.sound_speed : 10 * foreseen_speed" help="The initial speed of sound"/>
    <Field name="rho0" value="set.density > 0 ? set.density : max(case.density, 1e-6)" help="The reference density, at rest"/>
    <Field name="nu" value="set.viscosity" help="The kinematic viscosity"/>
    <!-- A light fluid bears the pressure of the heaviest. It is made at least a tenth as stiff as that. A gas is at most half as stiff. -->
    <Function name="light_sound">
      is_real_gas(rho0) ? sqrt(min(gas_stiffness, 0.5 * case.density * c0^2) / rho0) : c0 * sqrt(max(0.1 * case.density / rho0, 1))
    </Function>
    <Field name="sound" value="set.sound_speed > 0 and case.density > set.density ? set.sound_speed : light_sound()" help="The particle's initial speed of sound"/>
    <Field name="is_gas" help="1 for a gas, whose acoustics are integrated in substeps"/>
    <!-- Those two are the speeds of sound at the start. The flow may turn out faster than was foreseen, by `gain`. -->
    <Variable name="gain" value="1"/>
    <Variable name="adaptive" kind="constant" value="case.sound_speed > 0 ? 0 : 1"/>
    <Function name="sound_gain">adaptive > 0 ? gain : 1</Function>
    <Function name="sound_speed" help="The current speed of sound">c0 * sound_gain()</Function>
    <Function name="sound_of" help="The particle's current speed of sound">sound * (is_gas > 0 ? 1 : sound_gain())</Function>
    <!-- The flow's own scale of speed, which a higher sound speed does not change. -->
    <Variable name="first_speed" value="foreseen_speed > 0 ? min(foreseen_speed, c0 / 10) : c0 / 10"/>
    <Function name="top_speed">min(first_speed * gain, sound_speed() / 10)</Function>
    <Field name="phase" value="particle.set" help="The index of a fluid particle's set"/>
  </Variables>

  <Require that="c0 > 0 and inf > c0">
    nothing in this case sets a scale for the speed of sound. Give the fluid a sound_speed of ten times
    the highest speed that it will reach.
  </Require>

  <Initial on="all">
    m = rho0 * cell.volume;
    rho = rho0;
  </Initial>
  <Initial on="fluids">
    p = set.has_pressure ? set.pressure - case.ambient : -rho0 * dot(g - case.drive, case.up) * cell.depth;
    rho = rho0 + p / sound^2;
  </Initial>

  <Choice name="integrator" default="leapfrog"/>
  <Include file="parts/free_surface.xml"/>
  <Include file="parts/several_fluids.xml"/>
  <Include file="parts/plates.xml"/>
  <Include file="parts/walls.xml"/>
  <Include file="parts/wall_continuity.xml"/>
  <Include file="parts/opacity.xml"/>
  <Include file="parts/contact.xml"/>
  <Include file="parts/friction.xml"/>
  <Include file="parts/wall_law.xml"/>
  <Include file="parts/loads.xml"/>
  <Include file="parts/sound_speed.xml"/>
  <Include file="parts/energy.xml"/>
  <Include file="parts/narrows.xml"/>
  <Choice name="viscosity" default="stress" before="forces"/>
  <Include file="parts/correction.xml"/>
  <Include file="parts/shear.xml"/>
  <Include file="parts/capillarity.xml"/>
  <Choice name="scheme" default="delta" before="forces"/>
  <Choice name="turbulence" default="smagorinsky" optional="true" before="forces"/>
  <Choice name="tension" default="controlled" optional="true" before="momentum"/>
  <Choice name="shifting" default="interior" optional="true" after="density"/>
  <Choice name="packing" default="relaxed" optional="true" before="end"/>
</Preset>
