<!-- A surface that slides within itself. -->
<Preset>
  <Variables>
    <Function name="velocity" type="vec">0</Function>
  </Variables>
  <Tools>
    <Tool name="slide" type="each" on="these" run="always" after="model.advance">model.slide = velocity();</Tool>
  </Tools>
</Preset>
