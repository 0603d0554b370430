<!--
  The equations that DualSPHysics 5.4 solves with its Verlet scheme, Wendland kernel, artificial
  viscosity, Molteni's density diffusion and dynamic walls. docs/performance.md lists them.

  It has the interface that moving walls, bodies and probes need: see docs/components.md.
-->
<Preset>
  <Include file="parts/solids.xml"/>
  <Variables>
    <Variable name="h" value="sqrt(3) * spacing"/>
    <Variable name="support" value="2 * h"/>
    <Variable name="skin" value="0.15"/>
    <Function name="W" of="distance">21 / (16 * pi * h^3) * max(1 - distance / (2 * h), 0)^4 * (2 * distance / h + 1)</Function>
    <Function name="F" of="distance">-2.08891 / h^5 * (1 - distance * (0.5 / h))^3</Function>

    <Field name="rho0" value="case.density"/>
    <Variable name="courant" value="0.2"/>
    <Variable name="c0" value="case.sound_speed"/>
    <Variable name="B" value="case.density * c0^2 / 7"/>
    <Variable name="mass" value="case.density * spacing^3"/>
    <Variable name="damping" value="0.2 * c0 * h"/>
    <Function name="softened">1 / (dot(r_ij, r_ij) + 0.01 * h^2)</Function>
    <Function name="closing">dot(u_ij, r_ij) * softened()</Function>
    <!-- The quotient of the densities stands for their sum, so that a neighbour's record needs only 1 / rho_j. -->
    <Function name="viscous">min(closing(), 0) / (rho_i / rho_j + 1)</Function>
    <Function name="weight">1 / (rho_i * damping)</Function>
    <Function name="pair_acceleration">mass * damping * (viscous() - (weight() * p_i + weight() * p_j)) / rho_j * F_ij * r_ij</Function>

    <!-- Every force belongs to a pair, and a wall's pressure comes from its own density. -->
    <Function name="sound_speed">c0</Function>
    <Function name="wall_load">-mass * pair_acceleration()</Function>
    <Function name="has_contact">false</Function>
    <Function name="is_pinched">false</Function>
    <Function name="contact_load" of="weights">vec(0)</Function>
    <Function name="reaction_weight">0</Function>
    <Function name="entrained_density">0</Function>
    <Field name="load" type="vec"/>

    <Variable name="most_sigma"/>
    <Variable name="most_acceleration"/>
    <Variable name="most_speed"/>
    <Field name="u_before" type="vec"/>
    <Field name="rho_before"/>
    <Field name="sigma"/>
    <Field name="convergence"/>
    <Field name="diffusion"/>
    <Field name="walls_near"/>
  </Variables>

  <Initial on="all">
    m = mass;
    rho = rho0 * (1 + set.pressure / B)^(1 / 7);
    rho_before = rho;
    u_before = u;
  </Initial>

  <Tools>
    <!-- A particle adds nothing to its own sums, so it need not be passed over. Factors of its own are put in afterwards. -->
    <Tool name="pressure" type="pairs" on="fluids" from="all" self="true">dudt += pair_acceleration();</Tool>
    <Tool name="continuity" type="pairs" on="fluids" from="all" self="true">
      convergence += mass / rho_j * F_ij * dot(u_ij, r_ij);
      sigma max= closing();
    </Tool>
    <Tool name="wall_continuity" type="pairs" on="solids" from="fluids">
      convergence += mass / rho_j * F_ij * dot(u_ij, r_ij);
      sigma max= closing();
    </Tool>
    <Tool name="diffusion" type="pairs" on="fluids" from="fluids" self="true">
      diffusion += mass * (rho_i / rho_j - 1) * F_ij * dot(r_ij, r_ij) * softened();
    </Tool>
    <Tool name="walls_near" type="pairs" on="fluids" from="solids">walls_near += 1;</Tool>
    <Tool name="compression" type="each" on="all">drhodt += rho * convergence;</Tool>
    <Tool name="open_water" type="each" on="fluids">
      drhodt += walls_near > 0 ? 0 : 0.2 * h * c0 * diffusion;
    </Tool>

    <Anchor name="rates"/>

    <Tool name="extremes" type="each" on="fluids">
      most_acceleration max= dot(dudt, dudt);
      most_speed max= dot(u, u);
    </Tool>
    <Tool name="most_sigma" type="each" on="all">most_sigma max= sigma;</Tool>
    <Tool name="time_step" type="set">
      let by_force = sqrt(h / sqrt(most_acceleration));
      let by_sound = h / (max(c0, 10 * sqrt(most_speed)) + h * max(most_sigma, 0));
      dt = min(courant * min(by_force, by_sound), dt_limit, step.time_left);
      dt_limit = inf;
    </Tool>

    <Anchor name="integrate"/>
    <Tool name="verlet" type="each" on="fluids">
      let a = dudt + g;
      let next = (iter + 1) % 40 == 0 ? u + dt * a : u_before + 2 * dt * a;
      r += dt * u + dt^2 / 2 * a;
      u_before = u;
      u = next;
    </Tool>
    <Tool name="compress" type="each" on="all">
      let next = (iter + 1) % 40 == 0 ? rho + dt * drhodt : rho_before + 2 * dt * drhodt;
      rho_before = rho;
      rho = next;
    </Tool>
    <Tool name="wall_floor" type="each" on="solids">rho max= rho0;</Tool>
    <Tool name="removal" type="each" on="fluids"><![CDATA[particle.remove = rho < 700 or rho > 1300;]]></Tool>
    <Tool name="state" type="each" on="all" run="always">p = B * ((rho / rho0)^7 - 1);</Tool>
    <Anchor name="move"/>
    <Tool name="neighbours" type="neighbours"/>
    <Tool name="advance" type="advance"/>
    <Anchor name="moved"/>
    <Anchor name="walls"/>
    <Tool name="load" type="pairs" on="solids" from="fluids" run="probes">load += swapped(wall_load());</Tool>
  </Tools>
</Preset>
