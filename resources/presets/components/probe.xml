<!-- A probe that may ride on a moving solid, whose functions it then gets in place of its own. -->
<Component element="Probe" in="Probes" abstract="true" rows="true">
  <Attribute name="with" check="solid">
    The wall or body that the probe moves with. Give the probe's position in the coordinates of that solid's shapes, before any motion
  </Attribute>
  <Link to="with, on" names="turned, carried, acceleration_of"/>

  <!-- For a probe that rides on nothing. -->
  <Variables>
    <Function name="turned" of="v">v</Function>
    <Function name="carried" of="point">vec(0)</Function>
    <Function name="acceleration_of" of="point">vec(0)</Function>
  </Variables>
</Component>
