<Component element="Wall" in="Case" extends="Solid" fill="shell">
  <Help>A [solid boundary](walls.md) that stands still, or moves as it is told.</Help>
  <Attribute name="velocity" unit="m/s">Of a surface that slides within itself, as a belt does; a formula of `r` and `t`</Attribute>
  <Given that="not (velocity and slip.free)">
    fluid does not feel the 'velocity' of a surface with slip="free". To move the wall itself, give it a &lt;Motion>.
  </Given>
  <Needs fields="slide" anchors="advance" when="velocity"/>

  <Variables when="velocity">
    <Function name="velocity" type="vec">0</Function>
  </Variables>
  <Tools when="velocity">
    <Tool name="slide" type="each" on="these" run="always" after="model.advance">model.slide = velocity();</Tool>
  </Tools>
</Component>
