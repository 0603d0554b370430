<!-- An inlet or an outlet. It holds either its flow or its pressure. -->
<Component element="Opening" in="Case" levels="coarsest" abstract="true" fill="face" table="totals">
  <Attribute name="direction" required="true">The flow direction, normal to the opening, such as `x`, `-y` or a vector</Attribute>
  <Attribute name="min" unit="m">One corner of a rectangular opening</Attribute>
  <Attribute name="max" unit="m">The opposite corner, with the same coordinate as `min` along `direction`</Attribute>
  <Attribute name="center" unit="m">The centre of a circular opening, as an alternative to `min` and `max`. A circular opening may face any direction</Attribute>
  <Attribute name="radius" unit="m">The radius of a circular opening</Attribute>
  <Attribute name="fluid">The fluid that enters through an inlet, or that initially fills an outlet. An inlet needs it if the case has several fluids</Attribute>
  <Attribute name="velocity" unit="m/s">The prescribed velocity, as a vector formula of `r` and `t`</Attribute>
  <Attribute name="discharge" unit="m³/s">The prescribed volume flow rate, as a formula of `t`. It is per metre in 2D</Attribute>
  <Attribute name="pressure" unit="Pa">The prescribed pressure, as a formula of `r` and `t`</Attribute>
  <Attribute name="level" unit="m">The prescribed surface elevation at the opening, as a formula of `t`</Attribute>
  <Attribute name="temperature" unit="K">
    The temperature of the inflow, as a formula of `r` and `t`. Default: the fluid's own, or for backflow through an outlet, that of the fluid that
    has left
  </Attribute>
  <Needs fields="rho0, sound, phase, opening_normal, opening_height, has_own_pressure"
         functions="sound_speed, sound_of, has_layers" anchors="walls, move, advance"/>
  <Needs fields="lead, dr" when="velocity or discharge"/>
  <Needs fields="face_grad_p, grad_C, interior" functions="bulk_of, is_far_lighter" anchors="forces, momentum" when="not (velocity or discharge)"/>
  <Shared file="openings/shared.xml"/>
  <Include file="heat/opening.xml" when="temperature"/>

  <Include file="openings/velocity.xml" when="velocity or discharge"/>
  <Include file="openings/pressure.xml" when="not (velocity or discharge)"/>
</Component>
