<Component element="Mooring" extends="Line">
  <Help>A straight line that goes slack and never pushes. It has no weight or drag.</Help>

  <Variables>
    <Function name="law" of="stretch, rate">stretch > 0 ? max(stiffness * stretch + damping * rate, 0) : 0</Function>
  </Variables>
</Component>
