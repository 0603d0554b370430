<!--
  What all wave makers share. The kind of wave gives `height`; `stroke`, the paddle's travel at the still surface; `elevation`, what
  the gauge on the paddle reads if nothing comes back; and `main_kd`, for the waves that matter most.
  Transfer functions are Biésel's (1951).
-->
<Preset>
  <Variables>
    <Variable name="depth" kind="constant"/>
    <Variable name="start" kind="constant"/>
    <Variable name="direction" type="vec" kind="constant"/>
    <Variable name="heading" type="vec" kind="constant" value="normalize(direction)"/>
    <Variable name="front" kind="fact"/>
    <Variable name="flank_from" kind="fact"/>
    <Variable name="flank_to" kind="fact"/>
    <Variable name="has_hinge" kind="constant"/>
    <Variable name="hinge" type="vec" kind="constant"/>
    <Variable name="level" kind="constant" value="depth"/>
    <Variable name="gravity" kind="constant" value="length(g)"/>
    <!-- The flap's length under water, how much of that is above the floor, and the depth of a piston that sweeps as much. -->
    <Variable name="flap" kind="constant" value="level - dot(hinge, case.vertical)"/>
    <Variable name="wetted" kind="constant" value="min(flap, depth)"/>
    <Variable name="swept" kind="constant" value="has_hinge > 0 ? wetted - wetted^2 / (2 * flap) : depth"/>

    <!-- k d for a frequency: the guess of Fenton and McKee (1990), and two steps of Newton's method. -->
    <Function name="improved" of="kd, y">kd - (kd * tanh(kd) - y) / (tanh(kd) + kd * (1 - tanh(kd)^2))</Function>
    <Function name="root" of="y">improved(improved(y / tanh(y^0.75)^(2 / 3), y), y)</Function>
    <Function name="kd_of" of="omega">root(omega^2 * depth / gravity)</Function>
    <!-- The wave's height over the stroke. -->
    <Function name="gain" of="kd">
      2 * tanh(kd) / (1 + 2 * kd / sinh(2 * kd)) * (has_hinge > 0 ? 1 - (1 - wetted / flap) * sinh(kd * (1 - wetted / depth)) / sinh(kd)
          - (cosh(kd) - cosh(kd * (1 - wetted / depth))) * depth / (kd * flap * sinh(kd)) : 1)
    </Function>

    <!-- A paddle also has standing waves that die away from it, as exp(-x s / depth) at a distance s, with x tan x = -y. -->
    <Function name="nearer" of="x, n, y">(n + 1) * pi - atan(y / x)</Function>
    <Function name="mode" of="n, y">nearer(nearer(nearer((n + 0.75) * pi, n, y), n, y), n, y)</Function>
    <Function name="mode_gain" of="x">
      2 * sin(x) / (x + sin(x) * cos(x)) * (sin(x) + (has_hinge > 0 ? (cos(x) - cos(x * (1 - wetted / depth))) * depth / (x * flap)
          - (1 - wetted / flap) * sin(x * (1 - wetted / depth)) : 0))
    </Function>
    <!-- The gauge stands this far before the paddle, and weighs the water by (1 - q^2)^3 to as far on either side. That leaves
         out the first layer, whose distance from the wall changes with the pressure. -->
    <Variable name="gauge_distance" kind="constant" value="4 * spacing"/>
    <!-- Its mean of exp(-z s / gauge_distance). -->
    <Function name="gauged" of="z">exp(-z) * (1 + z^2 / 18)</Function>
    <Function name="gauged_mode" of="x">mode_gain(x) * gauged(x * gauge_distance / depth)</Function>
    <Function name="standing_of" of="y">series(n, 8, gauged_mode(mode(n, y)))</Function>
    <Variable name="main_standing" kind="constant" value="standing_of(main_kd * tanh(main_kd))"/>
    <Function name="gauged_gain" of="kd">gain(kd) * exp(-(kd * gauge_distance / depth)^2 / 18)</Function>
    <!-- What it reads for a stroke of sin(phase) has these parts of cos(phase) and of sin(phase). -->
    <Function name="with_velocity" of="kd">gauged_gain(kd) * cos(kd * gauge_distance / depth)</Function>
    <Function name="with_stroke" of="kd, standing">gauged_gain(kd) * sin(kd * gauge_distance / depth) + standing</Function>
    <Function name="harmonic" of="a, b, phase">hypot(a, b) * cos(phase - atan2(b, a))</Function>
    <Function name="reading" of="kd, standing, phase">harmonic(with_velocity(kd), with_stroke(kd, standing), phase)</Function>

    <Function name="smootherstep" of="part">part^3 * (10 - 15 * part + 6 * part^2)</Function>
    <Function name="onset" of="duration">smootherstep(clamp((t - start) / duration, 0, 1))</Function>
    <Function name="displacement">stroke() + correction()</Function>
    <Function name="shift">displacement() * heading</Function>
  </Variables>
  <Include file="paddle_2d.xml" dims="2"/>
  <Include file="paddle_3d.xml" dims="3"/>
  <Require that="height >= 2 * spacing" warning="resolution">
    these waves are only {height / spacing} spacings high, and will die down as they travel. Use a spacing of at most {height / 4} m.
  </Require>
  <Require that="height > 0 and depth > 0 and gravity > 0">waves need a positive height and depth, and gravity.</Require>
  <Require that="0.8 * depth > height">waves of this height would break at the maker. It must be under 0.8 of the depth.</Require>
  <Require that="dot(heading, case.vertical) == 0 and length(heading) > 0">the direction of waves must be level.</Require>
  <Require that="has_hinge == 0 or flap > 0">
    a flap's hinge must be under the still water. If the floor is not at 0, give the height of the surface as 'level'.
  </Require>
</Preset>
