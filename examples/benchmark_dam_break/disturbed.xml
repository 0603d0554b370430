<!-- The benchmark, shaken up, with the rates of its first step kept. The gate compares them with NumPy. -->
<Case>
  <Include file="case.xml"/>
  <Variables>
    <Function name="noise" of="k">sin(0.7 * k + (id * (7919 + 104 * k)) % 1009)</Function>
    <Field name="acceleration" type="vec"/>
    <Field name="compression"/>
  </Variables>
  <Tools>
    <Tool name="shake" type="each" on="fluids" run="setup" after="begin">
      r += 0.3 * spacing * vec(noise(1), noise(2), noise(3));
      u = vec(noise(4), noise(5), noise(6));
    </Tool>
    <Tool name="squeeze" type="each" on="all" run="setup" after="begin">rho += 5 * (1 + noise(7));</Tool>
    <Tool name="keep" type="each" on="all" after="rates">
      acceleration = dudt;
      compression = drhodt;
    </Tool>
  </Tools>
  <Time steps="1"/>
</Case>
