<!-- An inlet or an outlet. It holds either its flow or its pressure. -->
<Component element="Opening" in="Case" levels="coarsest" abstract="true" fill="face" table="totals">
  <Attribute name="direction" required="true">Of the flow, straight through it: `x`, `-y` or a vector</Attribute>
  <Attribute name="min" unit="m">A corner</Attribute>
  <Attribute name="max" unit="m">The opposite one, with the same value along `direction`</Attribute>
  <Attribute name="center" unit="m">That of a disc in their place, which may face any way</Attribute>
  <Attribute name="radius" unit="m">The disc's</Attribute>
  <Attribute name="fluid">What comes in through an inlet, or stands in an outlet at the start. An inlet needs it if there are several</Attribute>
  <Attribute name="velocity" unit="m/s">A vector formula of `r` and `t`</Attribute>
  <Attribute name="discharge" unit="m³/s">A formula of `t`, per metre in 2D</Attribute>
  <Attribute name="pressure" unit="Pa">A formula of `r` and `t`</Attribute>
  <Attribute name="level" unit="m">The elevation of the surface there, as a formula of `t`</Attribute>
  <Attribute name="temperature" unit="K">Of what comes in, as a formula of `r` and `t`. By default it is the fluid's own, and through an outlet that of what has left</Attribute>
  <Needs fields="rho0, sound, phase, opening_normal, opening_height, has_own_pressure"
         functions="sound_speed, sound_of, has_layers" anchors="walls, move, advance"/>
  <Needs fields="lead, dr" when="velocity or discharge"/>
  <Needs fields="face_grad_p, grad_C, interior" functions="bulk_of" anchors="forces, momentum" when="not (velocity or discharge)"/>
  <Shared file="openings/shared.xml"/>
  <Include file="heat/opening.xml" when="temperature"/>

  <Include file="openings/velocity.xml" when="velocity or discharge"/>
  <Include file="openings/pressure.xml" when="not (velocity or discharge)"/>
</Component>
