<!-- Flow past a cylinder in a channel (Schäfer and Turek 1996). It sheds vortices at Re = 100, and is steady at 20. -->
<Case dims="2" spacing="0.005" gravity="0, 0">
  <Variables>
    <Variable name="Re" value="100"/>
    <Function name="profile">vec(6 * Re / 100 * r.y * (0.41 - r.y) / 0.41^2, 0)</Function>
  </Variables>
  <Fluid name="water" density="1" viscosity="0.001" velocity="profile()">
    <Box min="0, 0" max="2.2, 0.41"/>
  </Fluid>
  <Wall name="channel">
    <Tank min="0, 0" max="2.2, 0.41"/>
  </Wall>
  <Wall name="cylinder">
    <Sphere center="0.2, 0.2" radius="0.05"/>
  </Wall>
  <Inlet name="in" min="0, 0" max="0, 0.41" direction="x" velocity="profile()"/>
  <Outlet name="out" min="2.2, 0" max="2.2, 0.41" direction="x"/>
  <Probes every="0.005">
    <Force name="load" on="cylinder"/>
  </Probes>
  <Time end="8"/>
  <Output every="0.1"/>
</Case>
