<Component element="Volume" extends="BoxProbe">
  <Help>A probe of the fluid volume in a box, which counts the particles whose centres are inside. Values are per metre in 2D.</Help>

  <Variables>
    <Variable name="sum"/>
  </Variables>
  <Require that="dot(sign(half), vec(1)) == case.dims">a volume needs 'min' below 'max' on every axis.</Require>
  <Tools when="not on">
    <Tool name="sum" type="each" on="fluids" where="holds(offset_of(r), 0)" run="probes">sum += own_volume();</Tool>
  </Tools>
  <Tools when="on">
    <Tool name="sum" type="each" on="these" where="holds(offset_of(r), 0)" run="probes">sum += own_volume();</Tool>
  </Tools>
  <Column value="sum" unit="m³" unit_2d="m²" weight="1"/>
</Component>
