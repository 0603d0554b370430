<!-- A stream starts at once past a cylinder, in a domain of 20 diameters. At Re = 100 a brief spin sets the shedding off. -->
<Case dims="2" spacing="0.08" gravity="0, 0">
  <Variables>
    <Variable name="Re" value="1000"/>
    <Variable name="size" value="20"/>
    <Variable name="finest" value="spacing / 32"/>
    <Variable name="layer" value="0.3"/>
    <Variable name="wake" value="spacing / 8"/>
    <Variable name="wake_length" value="1.6"/>
    <Variable name="spin" value="0"/>
    <!-- The potential flow past a row of cylinders, as the domain repeats: u - i v = 1 - (k / 2)^2 / sinh(k z)^2, with k = pi / size.
         A first flow that did not fit the seam and the inlet would send sound to the cylinder. -->
    <Function name="twice_sinh_squared" of="z">vec(cosh(z.x) * cos(z.y) - 1, sinh(z.x) * sin(z.y))</Function>
    <Function name="over_squared_length" of="z">z / max(dot(z, z), 1e-12)</Function>
    <Function name="stream" of="at">vec(1, 0) - (pi / size)^2 / 2 * over_squared_length(twice_sinh_squared(2 * pi / size * at))</Function>
  </Variables>
  <Fluid name="water" density="1" viscosity="1 / Re" velocity="stream(r)" pressure="(1 - dot(stream(r), stream(r))) / 2">
    <Box min="-0.4 * size, -size / 2" max="0.6 * size, size / 2"/>
  </Fluid>
  <Periodic axis="y" min="-size / 2" max="size / 2"/>
  <Wall name="cylinder" velocity="spin * exp(-(t - 3)^2) * vec(-r.y, r.x)"><Sphere center="0, 0" radius="0.5"/></Wall>
  <Inlet name="in" min="-0.4 * size, -size / 2" max="-0.4 * size, size / 2" direction="x" velocity="stream(r)"/>
  <Outlet name="out" min="0.6 * size, -size / 2" max="0.6 * size, size / 2" direction="x"/>
  <Refine spacing="finest" around="cylinder" distance="layer"/>
  <Refine spacing="wake"><Box min="0, -0.7" max="wake_length, 0.7"/></Refine>
  <Probes every="0.01"><Force name="load" on="cylinder"/></Probes>
  <Time end="2.5"/>
  <Output every="0.5"/>
</Case>
