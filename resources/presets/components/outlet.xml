<Component element="Outlet" extends="Opening" facing="back">
  <Help>An [opening](openings.md) that takes fluid away. It holds one of `velocity`, `discharge`, `pressure` and `level`, or else a pressure of 0.</Help>
  <Given that="1 >= velocity + discharge + pressure + level">
    give this &lt;{element}> one of 'velocity', 'discharge', 'pressure' and 'level'.
  </Given>
  <Variables>
    <Variable name="is_inlet" kind="constant" value="0"/>
  </Variables>
</Component>
