<!-- A stream starts at once past a cylinder, in a domain of 20 diameters. At Re = 100 a brief spin sets the shedding off. -->
<Case dims="2" spacing="0.08" gravity="0, 0">
  <Variables>
    <Variable name="Re" value="1000"/>
    <Variable name="finest" value="spacing / 16"/>
    <Variable name="layer" value="0.15"/>
    <Variable name="wake" value="spacing / 8"/>
    <Variable name="wake_length" value="1.6"/>
    <Variable name="spin" value="0"/>
  </Variables>
  <Fluid name="water" density="1" viscosity="1 / Re" velocity="vec(1, 0) + (vec(r.y^2 - r.x^2, -2 * r.x * r.y) / 4) / max(dot(r, r), 0.2)^2"
         pressure="(1 - (1 + (r.y^2 - r.x^2) / 2 / max(dot(r, r), 0.2)^2 + 1 / 16 / max(dot(r, r), 0.2)^2)) / 2">
    <Box min="-8, -10" max="12, 10"/>
  </Fluid>
  <Periodic axis="y" min="-10" max="10"/>
  <Wall name="cylinder" velocity="spin * exp(-(t - 3)^2) * vec(-r.y, r.x)"><Sphere center="0, 0" radius="0.5"/></Wall>
  <Inlet name="in" min="-8, -10" max="-8, 10" direction="x" velocity="1, 0"/>
  <Outlet name="out" min="12, -10" max="12, 10" direction="x"/>
  <Refine spacing="finest" around="cylinder" distance="layer"/>
  <Refine spacing="wake"><Box min="0, -0.7" max="wake_length, 0.7"/></Refine>
  <Probes every="0.01"><Force name="load" on="cylinder"/></Probes>
  <Time end="2.5"/>
  <Output every="0.5"/>
</Case>
