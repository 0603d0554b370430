<!--
  A wire gauge whose foot is at `at`. The wetted length is the volume of fluid round the wire, weighted
  by a kernel across it that integrates to 1. Beside a wall, part of that kernel lies in the solid: this
  part is measured in a band just above the foot, and the reading is scaled up for it.
-->
<Preset>
  <Variables>
    <Variable name="at" type="vec"/>
    <Variable name="wet"/>
    <Variable name="solid"/>
    <Variable name="reach" value="4 * spacing"/>
    <Function name="offset">image(r - at - carried(at))</Function>
    <Function name="height">dot(offset(), turned(case.vertical))</Function>
    <Function name="across">length(offset() - height() * turned(case.vertical)) / reach</Function>
    <Function name="weight" of="q">
      m / rho * (case.dims == 2 ? 1.25 / reach * (1 - q)^3 * (3 * q + 1) : 7 / (pi * reach^2) * (1 - q)^4 * (4 * q + 1))
    </Function>
  </Variables>
  <Tools>
    <Tool name="wet" type="each" on="fluids" where="1 > across() and height() > -reach" run="probes">
      wet += weight(across());
    </Tool>
    <Tool name="solid" type="each" on="solids" where="1 > across()" run="probes">
      solid += weight(across()) * max(1 - abs(height() / (2 * spacing) - 1), 0) / (2 * spacing);
    </Tool>
  </Tools>
  <Column value="dot(at, case.vertical) + wet / max(1 - solid, 0.1)"/>
</Preset>
