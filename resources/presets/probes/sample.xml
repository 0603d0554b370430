<!-- How much fluid there is round the point `at`, and how much room for it the solids leave. -->
<Preset>
  <Variables>
    <Variable name="at" type="vec"/>
    <Variable name="wet"/>
    <Variable name="solid"/>
    <Function name="offset">image(r - at - carried(at))</Function>
    <Function name="is_near">model.support^2 > dot(offset(), offset())</Function>
    <Function name="weight">m / rho * model.W(length(offset()))</Function>
    <Function name="wetness">wet / max(1 - solid, 0.1)</Function>
  </Variables>
  <Tools>
    <Tool name="solid" type="each" on="solids" where="is_near()" run="probes">solid += weight();</Tool>
    <Tool name="wet" type="each" on="fluids" where="is_near()" run="probes">wet += weight();</Tool>
  </Tools>
</Preset>
