<!--
  A friction that grows from nothing at one plane to its full strength at another, and stays so beyond. By default a
  long wave that goes there and back keeps under 2 % of its height.
-->
<Preset>
  <Variables>
    <Variable name="from" type="vec"/>
    <Variable name="to" type="vec"/>
    <Variable name="strength" value="12 * (length(g) > 0 ? sqrt(length(g) * case.fall_height) : 0.1 * model.c0) / length(to - from)"/>
    <Function name="velocity" type="vec">0</Function>
  </Variables>
  <Require that="length(to - from) > 0">an absorber begins at 'from' and has its full strength at 'to', so they must differ.</Require>
  <Require that="strength > 0">the strength of an absorber must be positive.</Require>
  <Tools>
    <Tool name="absorb" type="each" on="fluids" after="rates">
      let part = clamp(dot(r - from, to - from) / dot(to - from, to - from), 0, 1);
      dudt -= strength * part^2 * (u - velocity());
      dt_limit min= 0.5 / strength;
    </Tool>
  </Tools>
</Preset>
