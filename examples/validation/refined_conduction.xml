<!-- Heat is conducted through still water and two finer levels. The exact answer is T = 1 + cos(pi x) exp(-kappa pi^2 t). -->
<Case dims="2" spacing="0.02" gravity="0, 0">
  <Variables>
    <Variable name="kappa" value="0.01"/>
    <Field name="T" value="1 + cos(pi * r.x)" rate="dTdt"/>
  </Variables>
  <Fluid name="water" density="1000" viscosity="1e-6" sound_speed="2"><Box min="0, 0" max="1, 0.4"/></Fluid>
  <Wall name="tank"><Tank min="0, 0" max="1, 0.4"/></Wall>
  <Refine spacing="0.005"><Box min="0.25, 0" max="0.4, 0.15"/></Refine>
  <Tools>
    <Tool name="conduction" type="pairs" after="rates">dTdt += 2 * kappa * m_j / rho_j * T_ij * F_ij;</Tool>
    <Tool name="limit" type="set" after="rates">dt_limit min= 0.05 * h^2 / kappa;</Tool>
  </Tools>
  <Time end="2"/>
  <Output every="0.5"/>
</Case>
