<Component element="Spring" extends="Line">
  <Help>A straight, massless linear spring, which acts in both tension and compression.</Help>
  <Include file="lines/straight.xml"/>

  <Variables>
    <Function name="law" of="stretch, rate">stiffness * stretch + damping * rate</Function>
  </Variables>
</Component>
