<!-- What the engine, the probes and moving walls need of any model. -->
<Preset>
  <Choice name="kernel" default="wendland2"/>
  <Variables>
    <!-- Lists reach past the support by at most this part of it. It changes the speed, and not the flow. -->
    <Variable name="skin" value="case.dims == 2 ? 0.35 : 0.3" help="The greatest margin of the Verlet neighbour lists, as a fraction of the kernel support"/>
  </Variables>
  <Include file="solids.xml"/>
</Preset>
