<!-- What the cases of still water share: its depth, and how far it is from rest. -->
<Case>
  <Variables>
    <Variable name="depth" value="0.5"/>
    <Variable name="fastest"/>
    <Variable name="head_error"/>
  </Variables>
  <Fluid name="water" density="1000" viscosity="1e-6">
    <Fill level="depth"/>
  </Fluid>
  <Tools>
    <Tool name="unrest" type="each" run="probes">
      fastest max= length(u) / sqrt(9.81 * depth);
      head_error max= abs(p / (1000 * 9.81) - (depth - dot(r, case.vertical))) / depth;
    </Tool>
  </Tools>
  <Column value="fastest"/>
  <Column value="head_error"/>
  <Probes every="0.002"/>
  <Time end="10"/>
</Case>
