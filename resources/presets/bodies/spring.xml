<Preset>
  <Include file="line.xml"/>
  <Variables>
    <Function name="law" of="stretch, rate">stiffness * stretch + damping * rate</Function>
  </Variables>
</Preset>
