<Case dims="2" spacing="0.025">
  <Fluid name="water" density="1000" viscosity="1e-6"><Box min="0, 0" max="0.6, 0.2"/></Fluid>
  <Fluid name="air" density="1.2" viscosity="1.5e-5"><Box min="0, 0.2" max="0.6, 0.35"/></Fluid>
  <Granular name="sand" density="1900" friction="30 * deg"><Box min="0.35, 0" max="0.6, 0.15"/></Granular>
  <Wall name="tank"><Tank min="0, 0" max="0.6, 0.35"/></Wall>
  <Inlet name="tap" fluid="water" min="0, 0" max="0, 0.1" direction="x" velocity="0.3, 0"/>
  <Outlet name="vent" fluid="air" min="0.2, 0.35" max="0.4, 0.35" direction="y"/>
  <Probes every="0.02"><Displacement name="crest" on="sand" at="0.36, 0.14"/></Probes>
  <Time end="0.3"/>
</Case>
