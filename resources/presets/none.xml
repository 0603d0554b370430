<!-- For a case with nothing to integrate. Unless a tool sets dt_limit, one step reaches the end time. -->
<Preset>
  <Include file="parts/base.xml"/>
  <Initial on="all">
    rho = set.density;
    m = set.density * cell.volume;
    p = set.pressure;
  </Initial>
  <Tools>
    <Anchor name="rates"/>
    <Tool name="time_step" type="set">
      dt = inf > dt_limit ? min(dt_limit, step.time_left) : inf > step.time_left ? step.time_left : 0;
      dt_limit = inf;
    </Tool>
    <Anchor name="move"/>
    <Tool name="advance" type="advance"/>
  </Tools>
</Preset>
