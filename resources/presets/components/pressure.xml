<!--
  Each particle's pressure is carried to the point hydrostatically, so a sensor on a wall reads the
  wall's pressure. One that is mostly in air cannot read suction, and one in air reads 0.
-->
<Component element="Pressure" extends="PointProbe">
  <Help>A probe of the gauge pressure at a point. When dry it reads [the ambient pressure](openings.md#the-ambient-pressure), which is usually 0.</Help>
  <Attribute name="diameter" unit="m" check="positive">
    The face diameter of a wall-mounted sensor. If it is over two particle spacings, the probe reads the mean over the face
  </Attribute>
  <Needs fields="deviator"/>

  <Variables>
    <Variable name="sum"/>
    <!-- A soil presses on a wall with its normal stress, of which the pressure is only the mean. -->
    <Function name="across_wall">case.has_soils > 0 ? dot(normalize(face_normal), model.deviator * normalize(face_normal)) : 0</Function>
    <Function name="carried_p" of="away">p - across_wall() - rho * dot(g - acceleration_of(at), away)</Function>
    <Function name="at_point">wetness() > 0.5 ? sum / shepard_sum : shepard_sum > 0 ? 2 * wetness() * max(sum / shepard_sum, 0) : 0</Function>

    <!-- A face lies in the nearest wall. It reads the fluid in a disc before it, and 0 where that is dry. -->
    <Variable name="face_normal" type="vec"/>
    <Variable name="face_sum"/>
    <Variable name="face_volume"/>
    <Variable name="depth" value="2 * spacing"/>
    <Variable name="radius" value="max(diameter / 2, spacing)"/>
    <Function name="has_face">diameter > 2 * spacing and length(face_normal) > 0</Function>
    <Function name="rise">dot(offset(), normalize(face_normal))</Function>
    <Function name="sideways">offset() - rise() * normalize(face_normal)</Function>
    <Function name="face_weight">
      model.bulk_of(m / rho) * max(1 - abs(rise()) / depth, 0) * clamp((radius - length(sideways())) / spacing + 0.5, 0, 1)
    </Function>
    <Function name="face_wetness">face_volume / (depth / 2 * (case.dims == 2 ? 2 * radius : pi * radius^2))</Function>
    <!-- Uneven particles may fill only 0.9 of a disc that is wholly wet. -->
    <Function name="on_face">face_volume > 0 ? face_sum / face_volume * min(face_wetness() + max(face_wetness() - 0.7, 0) / 2, 1) : 0</Function>
  </Variables>
  <Tools>
    <Tool name="face" type="each" on="solids" where="is_near()" run="probes" enabled="has_diameter + case.has_soils">
      face_normal += model.area > 0 ? spacing * plate_weight(0) * from_plate() : weight() * model.normal;
    </Tool>
    <Tool name="pressure" type="each" on="fluids" where="is_seen()" run="probes">sum += weight() * carried_p(offset());</Tool>
    <Tool name="face_pressure" type="each" on="fluids" where="is_in_sight()" run="probes" enabled="has_diameter">
      face_volume += face_weight();
      face_sum += face_weight() * carried_p(offset() - sideways());
    </Tool>
  </Tools>
  <Column value="case.ambient + (has_face() ? on_face() : at_point())" unit="Pa" weight="case.share(at + carried(at))"/>
  <Require that="case.breadth == 0 or case.breadth > diameter" warning="case" when="diameter">
    'diameter' is {diameter} m, and the fluid is only {case.breadth} m across. Lengths are in metres.
  </Require>
</Component>
