<!-- What the engine, the probes and moving walls need of any model, beside a kernel. -->
<Preset>
  <Choice name="kernel" default="wendland2"/>
  <Variables>
    <!-- Lists reach past the support by at most this part of it. It changes the speed, and not the flow. -->
    <Variable name="skin" value="0.15"/>
    <!-- A solid's way out, the velocity at which its surface slides, and its acceleration, which outlasts dudt. -->
    <Field name="normal" type="vec" value="cell.normal"/>
    <Field name="slide" type="vec"/>
    <Field name="carry" type="vec"/>
  </Variables>
</Preset>
