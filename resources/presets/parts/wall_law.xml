<!--
  The viscosity between a particle and a wall: that with which a linear profile up to the particle bears the true stress
  (Launder and Spalding 1974). That stress is the greatest of three, so no spacing has a friction of its own: the
  logarithmic law's, that of a laminar layer too thin to be seen, and plain no-slip.
-->
<Preset>
  <Variables>
    <!-- Von Karman's constant. -->
    <Variable name="kappa" value="0.41"/>
    <!-- The mean depth of the wall's particles that a particle of fluid feels. It puts Couette flow's zero on the surface. -->
    <Variable name="mean_depth" value="0.65 * spacing"/>
    <Field name="roughness" value="set.roughness"/>

    <!-- Of a particle of fluid: sums over the walls that have friction, and how far the nearest is. -->
    <Field name="friction_weight"/>
    <Field name="slip_sum" type="vec"/>
    <Field name="roughness_sum"/>
    <Field name="wall_distance"/>
    <Function name="is_beside_wall"><![CDATA[wall_distance < 2 * spacing]]></Function>
    <Field name="wall_nu" value="nu * (1 + 2 * mean_depth / spacing)"/>
    <!-- kappa u_tau y where the layer is turbulent, and else 0. -->
    <Field name="wall_eddy"/>
    <Field name="friction_speed"/>

    <!-- In a fluid that is thick enough for implicit steps, x would be lost in the digits of 1. -->
    <Function name="log_1_plus" of="x">log(1 + (is_implicit > 0 ? max(x, 1e-3) : x))</Function>
    <!-- The logarithmic law u = u_tau / kappa log(1 + y / z0) solved for u_tau, with z0 from a guess at that. The roughness
         length z0 is the sum of a smooth wall's and of Nikuradse's (Colebrook 1939). -->
    <Function name="log_law" of="speed, y, height, guess">
      kappa * speed / log_1_plus(y / (height / 30 + 0.11 * nu / guess + 1e-12 * h))
    </Function>
    <Function name="friction_velocity" of="speed, y, height">
      log_law(speed, y, height, log_law(speed, y, height, speed / 20 + sqrt(nu * speed / y)))
    </Function>

    <!-- The momentum M that a laminar layer has lost, per unit of area and density. It grows by the stress, which is
         (2 / pi) nu u^2 / M, and starts again when the flow turns. That is exact for a sudden start (Stokes's first
         problem), and takes the energy of an oscillation (his second) to 5 %. -->
    <Field name="momentum_deficit" type="vec"/>
    <!-- Above this viscosity a layer is resolved, and the stress would only shorten the step. -->
    <Variable name="most_laminar" value="1e-3 * c0 * spacing"/>
  </Variables>
  <Tools>
    <Tool name="wall_slip" type="pairs" on="fluids" from="solids" before="flow" enabled="case.has_friction">
      let weight = is_opening_j > 0 ? 0 : no_slip_j * W_ij;
      friction_weight += weight;
      slip_sum += weight * (u_to_wall() - slide_j);
      roughness_sum += weight * roughness_j;
      wall_distance min= weight > 0 and in_front() ? gap() + clearance : inf;
    </Tool>
    <Tool name="wall_law" type="each" on="fluids" after="density" enabled="case.has_friction">
      let y = clamp(wall_distance, 0.35 * spacing, support);
      let speed = length(per_weight(slip_sum, friction_weight)) + 1e-9 * sound_speed();
      let u_tau = friction_velocity(speed, y, per_weight(roughness_sum, friction_weight));
      let turbulent = u_tau^2 * y / speed;

      let M = sqrt(max(dot(momentum_deficit, normalize(slip_sum)), 0)^2 + 4 / pi * nu * speed^2 * dt);
      momentum_deficit = is_beside_wall() ? M * normalize(slip_sum) : 0;
      let laminar = is_beside_wall() ? min(2 / pi * nu * speed * y / (M + 1e-30), most_laminar) : 0;

      wall_nu = max(max(nu, laminar), turbulent) * (1 + mean_depth / y);
      friction_speed = u_tau;
      wall_eddy = turbulent > nu ? kappa * u_tau * y * min(turbulent / nu - 1, 1) : 0;
    </Tool>
  </Tools>
</Preset>
