<!-- A surface that slides within itself, at the velocity that the engine gives as `given`. -->
<Preset>
  <Tools>
    <Tool name="slide" type="each" on="these" run="always" after="model.advance">model.slide = given();</Tool>
  </Tools>
</Preset>
