<!-- A solitary wave of 0.3 times the depth breaks on a beach of 1 in 19.85 (Synolakis 1987). The shore is at x = 0. -->
<Case dims="2" spacing="0.005">
  <Variables>
    <Variable name="d" value="0.15"/>
    <Variable name="decay" value="sqrt(0.75 * 0.3) / d"/>
    <Variable name="crest" value="19.85 * d + log(sqrt(20) + sqrt(19)) / decay"/>
    <Function name="eta">0.3 * d / cosh(decay * (r.x - crest))^2</Function>
  </Variables>
  <Fluid name="water" density="1000" viscosity="1e-6" velocity="-eta() * sqrt(9.81 / d), 0">
    <Region min="0, -d" max="36 * d, 0.4 * d" where="eta() > r.y"/>
  </Fluid>
  <Wall name="flume">
    <Tank min="-16 * d, -d" max="36 * d, 1.2 * d" open="top"/>
    <Polygon points="19.85 * d, -d; -16 * d, 16 * d / 19.85; -16 * d, -d"/>
  </Wall>
  <Probes every="0.02"/>
  <Time end="55 * sqrt(d / 9.81)"/>
  <Output every="5 * sqrt(d / 9.81)"/>
</Case>
