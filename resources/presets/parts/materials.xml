<!-- What frames show of elastic solids and soils. -->
<Preset>
  <Variables>
    <Field name="displacement" type="vec"/>
    <Field name="stress" type="mat"/>
  </Variables>
</Preset>
