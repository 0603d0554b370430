<!-- A line that goes slack, and never pushes. -->
<Preset>
  <Include file="line.xml"/>
  <Variables>
    <Function name="law" of="stretch, rate">stretch > 0 ? max(stiffness * stretch + damping * rate, 0) : 0</Function>
  </Variables>
</Preset>
