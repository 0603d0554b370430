<!-- What the engine, the probes and moving walls need of any model, beside a kernel. -->
<Preset>
  <Choice name="kernel" default="wendland2"/>
  <Variables>
    <!-- Lists reach past the support by this part of it. It changes the speed, and not the flow. -->
    <Variable name="skin" value="0.1"/>
    <!-- A solid's way out, and the velocity at which its surface slides. -->
    <Field name="normal" type="vec" value="cell.normal"/>
    <Field name="slide" type="vec"/>
  </Variables>
</Preset>
