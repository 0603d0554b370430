<Case>
  <Include file="tank.xml"/>
  <Variables>
    <Field name="T" value="cos(pi * r.x)" rate="dTdt"/>
  </Variables>
  <Tools>
    <Tool name="conduction" type="pairs" after="rates">dTdt += 0.02 * m_j / rho_j * T_ij * F_ij;</Tool>
  </Tools>
</Case>
