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
    <!-- Where a particle of a moving solid was written, from the point that the solid turns about; and its normal then. -->
    <Field name="arm" type="vec"/>
    <Field name="first_normal" type="vec"/>
  </Variables>
</Preset>
