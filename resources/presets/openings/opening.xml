<!-- What every inlet and outlet has: its place, the count of what has passed, and the taking of fluid that leaves. -->
<Preset>
  <Variables>
    <Variable name="middle" type="vec" kind="fact"/>
    <Variable name="inward" type="vec" kind="fact"/>
    <!-- Takes an offset to coordinates across the opening, which are 1 at its rim. -->
    <Variable name="across" type="mat" kind="fact"/>
    <Variable name="thickness" kind="fact"/>
    <Variable name="fluid_set" kind="fact"/>
    <Variable name="width" kind="fact"/>
    <!-- Its fluid's; its area; the heights of its lowest and its highest point; and how far the case reaches in front of it. -->
    <Variable name="fluid_density" kind="fact"/>
    <Variable name="area" kind="fact"/>
    <Variable name="sill" kind="fact"/>
    <Variable name="soffit" kind="fact"/>
    <Variable name="reach" kind="fact"/>
    <Variable name="has_radius" kind="constant"/>
    <Variable name="has_level" kind="constant"/>
    <Function name="level" type="float">0</Function>

    <Function name="height">dot(image(r - middle), inward)</Function>
    <Function name="foot">r - height() * inward</Function>
    <Function name="elevation">dot(foot(), case.up)</Function>
    <Function name="gravity">max(-dot(g, case.up), 0)</Function>
    <!-- How much of a column lies under a level. -->
    <Function name="share_under" of="surface">clamp((surface - elevation()) / spacing + 0.5, 0, 1)</Function>
    <Function name="is_first">model.layer == 0</Function>

    <!-- Fluid may be a little past the rim, as it may be a little within a wall. -->
    <Function name="place">across * image(r - middle)</Function>
    <Function name="is_within"><![CDATA[has_radius > 0 ? length(place()) < 1.02 : length(max(abs(place()) - vec(1.02), 0)) < 1e-3]]></Function>
    <Function name="is_inside"><![CDATA[height() < 0 and height() > -thickness and is_within()]]></Function>

    <!-- The face goes with the flow, and is led to the end of the fluid in front within a spacing of travel. -->
    <Function name="following" of="speed">
      speed + abs(speed) * model.is_wet() * (speed > 0 ? 1 : 2) * clamp(1.5 - model.length_ahead, -1, 1)
    </Function>

    <!-- The mass that has come in: up to the last exchange; in that exchange; and since, with the faces of the columns. -->
    <Variable name="passed"/>
    <Variable name="born"/>
    <Variable name="leaving"/>
    <Variable name="passing"/>
    <!-- 0 until the running means have their first values. -->
    <Variable name="has_begun"/>
  </Variables>
  <Require that="has_level == 0 or case.top_gravity > 0">a 'level' needs gravity. Give this opening a 'pressure' instead.</Require>
  <Initial on="these">
    model.phase = fluid_set;
    model.is_opening = 1;
    model.is_outlet = 1 - is_inlet;
    model.opening_normal = inward;
    model.layer = floor(-height() / spacing);
    model.opening_height = -(model.layer + 0.5) * spacing;
    model.section = cell.volume / spacing;
  </Initial>
  <Column name="mass" value="(is_inlet > 0 ? 1 : -1) * (passed + passing)" unit="kg" unit_2d="kg/m"/>
  <Tools>
    <Tool name="take" type="each" on="fluids" where="is_inside()" after="model.move">
      model.has_left = 1;
      model.lateness max= -height();
      leaving += m;
    </Tool>
    <Tool name="born" type="each" on="these" after="model.exchange">born += model.birth_mass;</Tool>
    <Tool name="count" type="set" after="model.exchange">passed += model.is_due() ? born - leaving : 0;</Tool>
    <Tool name="passing" type="each" on="these" where="is_first()" run="always" before="model.openings">
      passing += model.rho0 * model.section * model.face_height * model.wet_fraction;
    </Tool>
    <Tool name="has_begun" type="set" run="always" after="model.openings">has_begun = 1;</Tool>
  </Tools>
</Preset>
