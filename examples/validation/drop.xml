<!-- A drop of water at rest and without weight. In 2D its pressure is its surface tension over its radius: 36 Pa. -->
<Case dims="2" spacing="1e-4" gravity="0, 0">
  <Fluid name="water" density="1000" viscosity="1e-5" surface_tension="0.072">
    <Sphere center="0, 0" radius="0.002"/>
  </Fluid>
  <Probes every="5e-4">
    <Pressure name="inside" at="0, 0"/>
  </Probes>
  <Time end="0.1"/>
</Case>
