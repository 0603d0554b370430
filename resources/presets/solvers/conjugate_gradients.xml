<!--
  The tool `solve`: conjugate gradients with Jacobi's preconditioner. Names in braces are that tool's attributes.

  All its numbers stay on the device. The host queues as many rounds as the last solution took, and only then looks whether more are needed.
  Rounds that come after it has converged change nothing. The first finds the residual of the guess.
-->
<Preset>
  <Variables>
    <Field name="trial" type="like {unknown}"/>
    <Field name="product" type="like {unknown}"/>
    <Field name="residual" type="like {unknown}"/>
    <Variable name="rounds"/>
    <Variable name="batch"/>
    <Variable name="is_open"/>
    <!-- Weighted sums: of the squares of what is allowed and of the residual; of that over the diagonal, now and a round ago; and of trial times product. -->
    <Variable name="goal"/>
    <Variable name="error"/>
    <Variable name="scaled_error"/>
    <Variable name="earlier_scaled_error"/>
    <Variable name="curvature"/>
    <Variable name="excess"/>
  </Variables>
  <Tools>
    <Tool name="guess" type="each" on="{on}">
      {name}.trial = {unknown};
      {name}.residual = {source};
      {name}.goal += ({weight}) * dot({allowed}, {allowed});
    </Tool>
    <Tool name="start" type="set">
      {name}.batch = max({name}.rounds, 2);
      {name}.rounds = 0;
      {name}.is_open = 1;
    </Tool>
    <Tool name="batches" type="while" condition="{name}.is_open > 0" limit="1e9">
      <Tool name="batch" type="repeat" count="{name}.batch">
        <Tool name="operator" type="each"/>
        <Tool name="curvature" type="each" on="{on}" where="{name}.is_open > 0">{name}.curvature += ({weight}) * dot({name}.trial, {name}.product);</Tool>
        <Tool name="descend" type="each" on="{on}" where="{name}.is_open > 0">
          let length_of_step = {name}.rounds > 0 ? {name}.earlier_scaled_error / {name}.curvature : 1;
          {unknown} += {name}.rounds > 0 ? length_of_step * {name}.trial : 0;
          {name}.residual -= length_of_step * {name}.product;
          {name}.error += ({weight}) * dot({name}.residual, {name}.residual);
          {name}.scaled_error += ({weight}) * dot({name}.residual, {name}.residual) / ({diagonal});
        </Tool>
        <Tool name="turn" type="each" on="{on}" where="{name}.is_open > 0">
          {name}.trial = {name}.residual / ({diagonal}) + ({name}.rounds > 0 ? {name}.scaled_error / {name}.earlier_scaled_error : 0) * {name}.trial;
        </Tool>
        <Tool name="count" type="set">
          {name}.earlier_scaled_error = {name}.scaled_error;
          {name}.excess = {name}.is_open == 0 ? {name}.excess : {name}.error == 0 ? 0 : sqrt({name}.error / {name}.goal);
          {name}.rounds += {name}.is_open;
          // One step is always taken, or a residual that is just allowed would stay for good.
          {name}.is_open = {name}.excess > ({name}.rounds > 1 ? 1 : 0) and ({limit}) > {name}.rounds ? {name}.is_open : 0;
        </Tool>
      </Tool>
      <Tool name="next_batch" type="set">{name}.batch = ceil({name}.rounds / 4);</Tool>
    </Tool>
  </Tools>
</Preset>
