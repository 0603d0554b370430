<!-- A fluid that carries heat. It is buoyant by Boussinesq's approximation, about its mean temperature at the start. -->
<Preset>
  <Include file="given.xml"/>
  <Variables>
    <Variable name="number" kind="fact"/>
    <Variable name="conductivity"/>
    <Variable name="heat_capacity"/>
    <Variable name="expansion"/>
    <Variable name="has_expansion" kind="constant"/>
    <Variable name="first_mass"/>
    <Variable name="first_sum"/>
    <Variable name="reference" levels="coarsest"/>
  </Variables>
  <Initial on="these">
    common.temperature = temperature();
    model.conductivity = conductivity;
    model.capacity = model.rho0 * heat_capacity;
  </Initial>
  <Tools>
    <Tool name="for_openings" type="each" on="solids" where="model.is_opening > 0 and model.phase == number" run="setup" after="begin">
      common.temperature = temperature();
    </Tool>
    <!-- One that only comes in later has the temperature of its inlet. -->
    <Tool name="first_sum" type="each" on="fluids, solids" where="model.phase == number" run="setup" after="model.advance" enabled="has_expansion">
      let weight = model.is_opening > 0 ? 1e-6 * model.rho0 * spacing^case.dims : m;
      first_mass += weight;
      first_sum += weight * common.temperature;
    </Tool>
    <Tool name="reference" type="set" run="setup" after="model.advance" enabled="has_expansion">reference = first_sum / max(first_mass, 1e-30);</Tool>
    <Tool name="buoyancy" type="each" on="these" after="rates" enabled="has_expansion">dudt -= expansion * (common.temperature - reference) * g;</Tool>
  </Tools>
</Preset>
