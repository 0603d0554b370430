<Component element="Inlet" extends="Opening" facing="forth">
  <Help>
    An [inflow boundary](openings.md), which supplies fluid. Prescribe one of `velocity`, `discharge`, `pressure` and `level`, or both `level` and
    `discharge` for supercritical flow.
  </Help>
  <Given that="velocity + discharge + pressure + level == 1 or (level and discharge and not velocity and not pressure)">
    give this &lt;{element}> one of 'velocity', 'discharge', 'pressure' and 'level', or the 'level' and the 'discharge' of a
    supercritical flow.
  </Given>
  <Variables>
    <Variable name="is_inlet" kind="constant" value="1"/>
  </Variables>
</Component>
