<Component element="Wall" in="Case" extends="Solid" fill="shell">
  <Help>A [solid boundary](walls.md), which is fixed or has a prescribed motion.</Help>
  <Attribute name="velocity" unit="m/s">The tangential velocity of a surface that slides in place, like a belt, as a formula of `r` and `t`</Attribute>
  <Attribute name="density" unit="kg/m³" check="positive" when="conductivity">
    The density of a conducting wall. With it, `heat_capacity` is per kg instead of per m³
  </Attribute>
  <Given that="not (velocity and slip.free)">
    fluid does not feel the 'velocity' of a surface with slip="free". To move the wall itself, give it a &lt;Motion>.
  </Given>
  <Needs fields="slide" anchors="advance" when="velocity"/>

  <Variables when="conductivity">
    <Variable name="density" value="1"/>
    <Function name="mean_density">density</Function>
  </Variables>
  <Require that="heat_capacity > 2e4" warning="case" when="conductivity and not density">
    a wall with no 'density' has its 'heat_capacity' for each m³, and {heat_capacity} is far too little for that. Give '{name}' its 'density'.
  </Require>
  <Variables when="velocity">
    <Function name="velocity" type="vec">0</Function>
  </Variables>
  <Tools when="velocity">
    <Tool name="slide" type="each" on="these" run="always" after="model.advance">model.slide = velocity();</Tool>
  </Tools>
</Component>
