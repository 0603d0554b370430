<!-- An inlet is always full: its particles go round, and each bears one of fluid as it passes the opening. -->
<Preset>
  <Include file="opening.xml"/>
  <Variables>
    <!-- With nothing in front of it, Torricelli's speed. -->
    <Function name="unled">sqrt(2 * max(pressure(foot()), 0) / model.rho0) * inward</Function>
  </Variables>
  <Column name="mass" value="passed + passing"/>
  <Tools>
    <Tool name="come_round" type="each" on="these" where="-thickness > height()" after="model.move">model.laps = 1;</Tool>
  </Tools>
</Preset>
