<!--
  Each level of spacing is a whole simulation. Every particle of fluid on a finer level is the child of one on the next
  coarser, whose mass is that of its children. So the coarsest level has all the fluid, and no mass is made or lost.

  Within a level's region the children lead, and a parent is their mean. In a margin round it the parent leads, and its
  children only complete the kernels of those within. This is Sphlume's own, after adaptive meshes (Berger and
  Oliger 1984). Most levels play both parts.
-->
<Preset>
  <Variables>
    <Function name="has_finer">case.finest_level > case.level</Function>
    <Function name="has_coarser">case.level > 0</Function>
    <!-- In spacings of the coarser level, from the edge of the finer: where the lead has passed to the parents; where
         they bear children; and where the coarser level's own region may end. With a wide kernel, as in 2D, the top rows' excess of
         pressure is large, and the children that lack it have to be farther off. -->
    <Variable name="blending" value="1.5"/>
    <Variable name="margin" value="blending + support / (2 * spacing) + (support > 3.5 * spacing ? 2 : 0.75)"/>
    <Variable name="nesting" value="margin + 2"/>
    <!-- Nearer to a solid than this, parents that still lead would push on it, with a force that no level counts. The children
         that follow them reach half a spacing nearer. -->
    <Variable name="least_layer" value="support / spacing - blending + 0.5"/>
    <Function name="weight_at" of="beyond">clamp(1 - beyond / blending, 0, 1)</Function>

    <!-- How far the next finer level leads here, and this one. -->
    <Field name="finer_weight"/>
    <Field name="own_weight" value="1" coarser="finer_weight"/>
    <Field name="beyond_finer"/>
    <Field name="has_children"/>
    <Field name="parent" type="long"/>
    <Field name="birth_number" type="int"/>
    <Field name="children_to_bear"/>
    <!-- Over 0 if children are born, removed or given other parents in this step. -->
    <Variable name="regrouping"/>
  </Variables>

  <!-- For the picture of `check`, which is drawn before any tool has run. -->
  <Initial on="fluids, solids">
    own_weight = case.weight(r, case.level);
    finer_weight = case.weight(r, case.level + 1);
  </Initial>

  <Include file="loads.xml"/>
  <Tools>
    <Anchor name="parents" after="move"/>
    <Tool name="finer" type="finer" link="parent" number="birth_number" births="children_to_bear" regroups="regrouping > 0"
          after="move" enabled="has_finer()"/>
    <Anchor name="children" after="move"/>

    <Tool name="first_children" type="each" on="fluids" run="setup" after="moved" enabled="has_finer()">
      beyond_finer = case.beyond(r, case.level + 1);
      has_children = margin > beyond_finer ? 1 : 0;
      finer_weight = weight_at(beyond_finer);
    </Tool>
    <Tool name="first_finer" type="finer" link="parent" number="birth_number" births="children_to_bear" regroups="true"
          run="setup" after="moved" enabled="has_finer()"/>
  </Tools>
  <Include file="steps.xml"/>
  <Include file="state.xml"/>
  <Include file="families.xml"/>

  <!-- The case's own fields pass between the levels as the velocity does. A slope is cut down so far that no child
       leaves the range of the parent's neighbours. -->
  <ForEachField of="reals">
    <Variables>
      <Field name="along_x" type="field"/>
      <Field name="along_y" type="field"/>
      <Field name="along_z" type="field"/>
      <Field name="least" type="field"/>
      <Field name="most" type="field"/>
      <Field name="slope_x" type="field"/>
      <Field name="slope_y" type="field"/>
      <Field name="slope_z" type="field"/>
      <Field name="of_parent" type="field" coarser="field"/>
      <Field name="parent_x" type="field" coarser="slope_x"/>
      <Field name="parent_y" type="field" coarser="slope_y"/>
      <Field name="parent_z" type="field" coarser="slope_z"/>
      <Field name="of_children" type="field" finer="field"/>
      <Function name="combined" of="v, x, y, z">v.x * x + v.y * y + (case.dims == 3 ? dot(v, case.vertical) : 0) * z</Function>
      <Function name="room">max(min(most - field, field - least), 0) / (0.5 * case.dims * spacing)</Function>
      <Function name="slope" of="axis">clamp(combined(slope_inverse() * axis, along_x, along_y, along_z), -room(), room())</Function>
      <Function name="prolonged" of="offset">of_parent + combined(offset, parent_x, parent_y, parent_z)</Function>
    </Variables>
    <Tools>
      <Tool name="sums" type="pairs" on="fluids" from="fluids" self="true" where="is_near_edge()" before="flow" enabled="has_finer()">
        along_x += slope_weight() * r_ij.x * field_ij;
        along_y += slope_weight() * r_ij.y * field_ij;
        along_z += slope_weight() * (case.dims == 3 ? dot(r_ij, case.vertical) : 0) * field_ij;
        least min= field_j;
        most max= field_j;
      </Tool>
      <Tool name="slopes" type="each" on="fluids" where="is_near_edge()" after="density" enabled="has_finer()">
        let axis = vec(0);
        axis.x = 1;
        slope_x = slope(axis);
        slope_y = slope(vec(1) - axis - (case.dims == 3 ? case.vertical : 0));
        slope_z = case.dims == 3 ? slope(case.vertical) : 0;
      </Tool>
      <Tool name="adopt" type="each" on="fluids" where="children_m > 0 and finer_weight > 0 or has_other_children()" before="adopt_mass" enabled="has_finer()">field = of_children;</Tool>
      <Tool name="follow" type="each" on="fluids" where="parent_weight() > 0 and is_last_step()" after="children" enabled="has_coarser()">
        field = mix(field, prolonged(-way_to_parent - parent_slack), parent_weight());
      </Tool>
      <Tool name="at_birth" type="each" on="fluids" where="birth_number > 0" after="births" enabled="has_coarser()">
        field = prolonged(from_parent());
      </Tool>
    </Tools>
  </ForEachField>
  <!-- Whole numbers have no mean. A child is born with its parent's, and from then on each has its own. -->
  <ForEachField of="integers">
    <Variables>
      <Field name="of_parent" type="field" coarser="field"/>
    </Variables>
    <Tools>
      <Tool name="at_birth" type="each" on="fluids" where="birth_number > 0" after="births" enabled="has_coarser()">field = of_parent;</Tool>
    </Tools>
  </ForEachField>
</Preset>
