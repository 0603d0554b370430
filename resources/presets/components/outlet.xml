<Component element="Outlet" extends="Opening" facing="back">
  <Help>
    An [outflow boundary](openings.md), which removes fluid. Prescribe one of `velocity`, `discharge`, `pressure` and `level`. By default the pressure
    is 0.
  </Help>
  <Given that="1 >= velocity + discharge + pressure + level">
    give this &lt;{element}> one of 'velocity', 'discharge', 'pressure' and 'level'.
  </Given>
  <Variables>
    <Variable name="is_inlet" kind="constant" value="0"/>
  </Variables>
</Component>
