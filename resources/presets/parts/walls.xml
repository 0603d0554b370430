<!-- Walls of particles that take their pressure from the fluid (Adami, Hu and Adams 2012), and their load. -->
<Preset>
  <Variables>
    <Variable name="clearance" value="0.15 * spacing"/>
    <Field name="grip" value="set.no_slip ? 1 : 0"/>
    <Field name="inset" value="cell.inset"/>
    <Field name="wet"/>
    <Field name="wet_rho"/>
    <Field name="wet_p"/>
    <Field name="wet_u" type="vec"/>
    <Field name="ghost_u" type="vec"/>
    <Field name="push_up" type="vec"/>
    <Field name="push_down" type="vec"/>
    <!-- The acceleration that contacts gave a particle of fluid, and how the walls share the reaction. -->
    <Field name="bump" type="vec"/>
    <Field name="blame"/>
    <!-- How far it is from a contact. -->
    <Field name="leeway"/>
    <Field name="load" type="vec"/>

    <!-- Near a free surface, where air could get in, a wall pushes and never pulls. One that is `sealed` stands for fluid, and does. -->
    <Field name="sealed"/>
    <!-- One that `gives` follows the fluid in front of it, so it neither squeezes nor stops that. -->
    <Field name="gives"/>
    <!-- Positive where sealed walls are within the support. -->
    <Field name="exposure"/>
    <Function name="wall_pressure" of="sum, inner, seal">sum > 0 or seal > 0 ? sum : inner * sum</Function>
    <!-- Beside a plate, a wall's own pressure and ghost velocity would mix those of both sides. Where two fluids meet
         it, its pressure would mix theirs. -->
    <Function name="is_parted">dot(side_i, side_i) > 0</Function>
    <Function name="is_mixed" of="density, sum, weight">has_layers() and abs(sum - density * weight) > 0.01 * density * weight</Function>
    <Function name="wall_p">
      is_parted() or is_mixed(rho0_i, wet_rho_j, wet_j) ? p_i - rho0_i * dot(g - carry_j, r_ij) : p_j
    </Function>
    <!-- What the wall's particle j adds to the gradient of pressure in the fluid's i, and to its acceleration. -->
    <Function name="wall_push">wall_pressure(p_i + wall_p(), interior_i, sealed_j) * ((mat(1) + mending_i) * wall_gradient(r_ij, screen_i))</Function>
    <Function name="wall_drag">
      2 * dot(wall_gradient(r_ij, dot(side_i, side_i)), r_ij) * over_square() * grip_j * (nu_i + eddy_i)
          * (is_parted() ? 2 * (u_ij - slide_j) : u_i - grip_j * ghost_u_j)
    </Function>
    <Function name="is_flat">dot(normal_j, normal_j) > 0</Function>
    <Function name="way">is_flat() ? (area_j > 0 ? towards(r_ij, normal_j) : normal_j) : normalize(r_ij)</Function>
    <Function name="in_front">dot(r_ij, way()) >= 0 and (0.8 * spacing)^2 > dot(r_ij, r_ij) - dot(r_ij, way())^2</Function>
    <Function name="gap">dot(r_ij, way()) - (inset_j + (is_flat() ? clearance : clearance / 2))</Function>
    <Function name="intrusion">(in_front() ? max(-gap(), 0) : 0) * way()</Function>
    <Function name="rebound">max(push_up, 0) + min(push_down, 0)</Function>
    <Function name="share_of" of="push, way">W_ij * (max(dot(normalize(push), normalize(way)), 0)^8 + 1e-6)</Function>
  </Variables>

  <Tools>
    <Tool name="wall_force" type="pairs" on="fluids" from="solids" before="forces">
      grad_p += wall_push();
      dudt += wall_drag();
      fullness += wall_fill();
      crowding += wall_gradient(r_ij, screen_i);
    </Tool>

    <!-- Pressure alone would let a particle creep into a wall. So each wall particle of the outermost
         layer is also a hard disc, or at an edge a ball, that fluid cannot come nearer to than the
         clearance. A ball holds its whole cell, and gets half of that. What is nearer already is eased
         out, without being given any speed. A wall that mirrors a particle's pressure mirrors its velocity too, and so
         squeezes it twice as fast; otherwise the pressure there would do work. -->
    <Tool name="wall_contact" type="pairs" on="fluids" from="solids" before="flow">
      exposure += sealed_j * W_ij;
      let relative = gives_j > 0 ? 0 : u_ij - ahead() * carry_j;
      squeeze += (is_mixed(rho0_i, wet_rho_j, wet_j) ? 2 : 1) * dot(relative, (mat(1) + mending_i) * wall_gradient(apart(), screen_i));
      let push = (in_front() ? max(-dot(relative, way()) - max(gap(), 0) / dt, 0) : 0) * way();
      push_up max= push;
      push_down min= push;
      leeway min= in_front() ? gap() : inf;
      nudge += 0.1 * intrusion();
    </Tool>
    <!-- A contact that lasts takes most of the next step's push beforehand, or the density would count a move that
         is never made. -->
    <Tool name="hold" type="each" on="fluids" before="limits">
      bump = 0.9 * clamp(-dot(dudt, bump) / (dot(bump, bump) + 1e-20), 0, 1) * bump;
      dudt += bump;
    </Tool>
    <Tool name="bump" type="each" on="fluids" after="density">bump += rebound() / dt;</Tool>

    <Tool name="wall_sums" type="pairs" on="solids" from="fluids" run="always" after="moved">
      wet += W_ij;
      wet_rho += W_ij * rho0_j;
      wet_p += W_ij * (p_j + rho0_j * dot(g - carry_i, r_ij));
      wet_u += W_ij * grip_i * u_j;
    </Tool>
    <Tool name="walls" type="each" on="solids" run="always" after="moved">
      let share = wet > 1e-9 * W(0) ? 1 / wet : 0;
      p = share * wet_p;
      ghost_u = grip * (2 * (u + slide) - share * wet_u);
    </Tool>

    <!-- The reaction to all of that, for Force probes. -->
    <Tool name="blame" type="pairs" on="fluids" from="solids" run="probes">
      blame += share_of(bump_i, r_ij);
    </Tool>
    <Tool name="load" type="pairs" on="solids" from="fluids" run="probes">
      let gradient = (mat(1) + mending_j) * own_gradient(screen_j);
      let parted = dot(side_j, side_j) > 0;
      let own_p = parted or is_mixed(rho0_j, wet_rho_i, wet_i) ? p_j + rho0_j * dot(g - carry_i, r_ij) : p_i;
      let slip = parted ? -2 * (u_ij + slide_i) : u_j - ghost_u_i;
      load += m_j / rho0_j * wall_pressure(p_j + own_p, interior_j, sealed_i) * gradient;
      load += m_j * 2 * dot(own_gradient(dot(side_j, side_j)), r_ij) * over_square() * grip_i * (nu_j + eddy_j) * slip;
      load -= m_j * bump_j * (share_of(bump_j, -r_ij) / max(blame_j, 1e-20));
    </Tool>
  </Tools>
</Preset>
