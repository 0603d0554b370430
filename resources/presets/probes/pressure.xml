<!--
  Each particle's pressure is carried to the point hydrostatically, so a sensor on a wall reads the
  wall's pressure. One that is mostly in air cannot read suction, and one in air reads 0.
-->
<Preset>
  <Include file="sample.xml"/>
  <Variables>
    <Variable name="sum"/>
  </Variables>
  <Tools>
    <Tool name="pressure" type="each" on="fluids" where="is_near()" run="probes">
      sum += weight() * (p - rho * dot(g - acceleration_of(at), offset()));
    </Tool>
  </Tools>
  <Column value="wetness() > 0.5 ? sum / wet : wetness() > 0.05 ? max(sum / wet, 0) : 0"/>
</Preset>
