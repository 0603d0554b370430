<!-- A drop of water with no weight swings with the period 2 π sqrt(ρ R³ / 6 σ). Its centre is off the lattice's, so no symmetry holds it. -->
<Case dims="2" spacing="5e-5" gravity="0, 0">
  <Variables><Variable name="stretch"/></Variables>
  <Fluid name="water" density="1000" viscosity="1e-6" surface_tension="0.072" velocity="40 * r.x + 20 * r.y, 20 * r.x - 40 * r.y">
    <Region min="-1.23e-3, -1.11e-3" max="1.1e-3, 1.2e-3" where="1e-3 > length(r)"/>
  </Fluid>
  <Tools><Tool name="stretch" type="each" run="probes">stretch += m * (r.x^2 - r.y^2);</Tool></Tools>
  <Column name="stretch" value="stretch"/>
  <Probes every="2e-5"/>
  <Time end="0.05"/>
</Case>
