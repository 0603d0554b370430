<!-- The columns of totals.csv. Positions are summed from the middle of the domain, to keep their digits. -->
<Preset>
  <Variables>
    <Variable name="mass"/>
    <Variable name="kinetic"/>
    <Variable name="moment" type="vec"/>
    <Variable name="low" type="vec"/>
    <Variable name="high" type="vec"/>
  </Variables>
  <Tools>
    <Tool name="sums" type="each" on="fluids" run="probes">
      let place = r - case.origin;
      mass += m;
      kinetic += m * dot(u, u) / 2;
      moment += m * place;
      low min= place;
      high max= place;
    </Tool>
  </Tools>
  <Column name="particles" value="step.fluid_particles"/>
  <Column name="mass" value="mass"/>
  <Column name="kinetic" value="kinetic"/>
  <Column name="potential" value="0 - dot(g, moment + mass * case.origin)"/>
  <Column name="com" value="mass > 0 ? case.origin + moment / mass : 0"/>
  <Column name="min" value="step.fluid_particles > 0 ? case.origin + low : 0"/>
  <Column name="max" value="step.fluid_particles > 0 ? case.origin + high : 0"/>
</Preset>
