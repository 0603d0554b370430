<!-- Uses the plug-in, once it is built: see CMakeLists.txt. -->
<Case dims="2" spacing="0.1">
  <Plugin file="build/libcap.so"/>
  <Model preset="none"/>
  <Variables>
    <Field name="dye" value="r.x * r.y"/>
    <Variable name="highest"/>
  </Variables>
  <Fluid name="block" density="1">
    <Box min="0, 0" max="1, 1"/>
  </Fluid>
  <Tools>
    <Tool name="cap" type="cap" in="dye" quantile="0.9" limit="highest"/>
  </Tools>
  <Column value="highest"/>
  <Time steps="1"/>
</Case>
