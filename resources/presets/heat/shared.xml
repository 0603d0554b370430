<!--
  Conduction (Cleary and Monaghan 1999). What one particle gains another loses, so heat is kept. A pair's conductance is divided by the part of the
  kernel that conducts, or a thin layer would carry too little along itself.
-->
<Preset>
  <Variables>
    <Variable name="turbulent_prandtl" value="0.85"/>
    <Variable name="coldest"/>
    <!-- The capacity is for each unit of volume. A solid that is held at its temperature has neither. -->
    <Field name="conductivity"/>
    <Field name="capacity"/>
    <Field name="dTdt" help="The rate of `temperature`, to which terms may be added"/>
    <!-- Of a solid's particle: whether it is not insulated, and whether it gives `wall_flux`. -->
    <Field name="is_thermal"/>
    <Field name="gives_flux"/>
    <Field name="wall_flux"/>

    <!-- The second moment of the kernel over what conducts as well as the particle does, and what its greatest eigenvalue lacks of 1. -->
    <Field name="conducting_moment" type="mat"/>
    <Field name="moment_deficit"/>
    <Function name="pair_moment">1 - (moment_deficit_i + moment_deficit_j) / 2</Function>
    <Function name="harmonic" of="a, b">2 * a * b / (a + b + 1e-30)</Function>
    <Function name="fluid_conductivity">(1 - solid_fraction) * (conductivity + capacity * eddy / turbulent_prandtl)</Function>

    <!-- Conductances, in W/K for each unit of the volume of i. -->
    <Function name="between_fluids">
      -2 * V_seen() * F_ij * harmonic(fluid_conductivity(), swapped(fluid_conductivity())) / pair_moment()
    </Function>
    <Function name="solid_conductivity">
      is_thermal_j == 0 or gives_flux_j > 0 ? 0 : conductivity_i * conductivity_j > 0 ? harmonic(conductivity_i, conductivity_j) : 2 * (conductivity_i + conductivity_j)
    </Function>
    <Function name="between_solids">
      is_thermal_i == 0 or gives_flux_i > 0 ? 0 : -2 * m_j / rho0_j * F_ij * solid_conductivity() / (particle.set_i == particle.set_j ? pair_moment() : 1)
    </Function>

    <!-- The sum of a particle's conductances over its capacity. -->
    <Field name="cooling_rate"/>
    <!-- What a solid's particle takes from other solids, in W. -->
    <Field name="dry_heat"/>
    <!-- What is too little to change the temperature's last digit is kept until it has added up. -->
    <Field name="pending_warmth"/>
  </Variables>
  <Include file="walls.xml"/>

  <Tools>
    <Tool name="coldest" type="each" on="fluids, solids" where="capacity > 0 or is_opening > 0 or is_thermal > gives_flux" run="setup" after="end">
      coldest min= common.temperature;
    </Tool>
    <Tool name="conduction" type="pairs" on="fluids" from="fluids" before="forces">
      dTdt -= between_fluids() * common.temperature_ij / ((1 - solid_fraction_i) * capacity_i);
      cooling_rate += between_fluids() / ((1 - solid_fraction_i) * capacity_i);
    </Tool>
    <Tool name="solid_conduction" type="pairs" on="solids" from="solids" where="capacity > 0" before="forces" enabled="case.has_conducting_solids">
      dTdt -= between_solids() * common.temperature_ij / capacity_i;
      cooling_rate += between_solids() / capacity_i;
    </Tool>
    <Tool name="heat_limit" type="each" on="fluids, solids" before="limits">dt_limit min= 0.6 / cooling_rate;</Tool>

    <Tool name="conducting_moment" type="pairs" on="fluids" from="fluids" run="always" before="flow">
      conducting_moment -= V_seen() * F_ij * min(harmonic(conductivity_i, conductivity_j) / conductivity_i, 1) * outer(r_ij, r_ij);
    </Tool>
    <Tool name="solid_moment" type="pairs" on="solids" from="solids" where="capacity > 0" run="always" before="flow" enabled="case.has_conducting_solids">
      conducting_moment -= m_j / rho0_j * F_ij * min(solid_conductivity() / conductivity_i, 1) * outer(r_ij, r_ij);
    </Tool>
    <Tool name="moment_deficit" type="each" on="fluids, solids" run="always" after="density">
      let A = conducting_moment / (trace(conducting_moment) + 1e-10);
      let eighth = (A * A * A * A) * (A * A * A * A);
      moment_deficit = capacity > 0 ? 1 - max(trace(eighth * conducting_moment) / (trace(eighth) + 1e-20), 0.01) : 0;
    </Tool>
    <Tool name="friction_heat" type="each" on="fluids" after="density">dTdt += rho0 * (nu + eddy) * strain()^2 / capacity;</Tool>

    <Tool name="dry_heat" type="pairs" on="solids" from="solids" run="probes" after="moved" enabled="case.has_conducting_solids">
      dry_heat -= particle.set_i == particle.set_j ? 0 : m_i / rho0_i * between_solids() * common.temperature_ij;
    </Tool>

    <Tool name="warm" type="each" on="fluids, solids" where="capacity > 0" before="move">
      let before = common.temperature;
      pending_warmth += dt * dTdt;
      common.temperature += pending_warmth;
      pending_warmth -= common.temperature - before;
    </Tool>
  </Tools>
</Preset>
