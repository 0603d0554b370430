<!--
  Inlets and outlets are blocks of particles that move through their opening (after Tafuni et al. 2018). To the fluid
  they are walls. Those that have crossed an opening change sides all at once, when the first is half a spacing
  past it, since that takes a sort.
-->
<Preset>
  <Variables>
    <Variable name="lateness"/>
    <!-- 1 more than the number of the set that a particle is to bear one of; whether it goes; and where it leaps to. -->
    <Field name="heir"/>
    <Field name="goes"/>
    <Field name="laps"/>
    <Field name="lap" type="vec"/>
    <Function name="is_due">lateness > 0.5 * spacing</Function>
  </Variables>
  <Tools>
    <Tool name="no_crossings" type="each" on="these" before="move">
      heir = 0;
      goes = 0;
    </Tool>
    <Tool name="exchange" type="if" condition="is_due()" before="advance">
      <Tool name="emit" type="emit" on="these" into="these" where="heir" copies="m, u, p, rho, rho0, sound, phase"/>
      <Tool name="leave" type="each" on="these">
        r += laps * lap;
        particle.remove = goes;
      </Tool>
    </Tool>
  </Tools>
</Preset>
