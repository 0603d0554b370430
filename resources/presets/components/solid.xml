<!-- The surface of a wall or a body. -->
<Component element="Solid" abstract="true">
  <Attribute name="slip" choices="no, free">Whether the fluid [slips along it](walls.md#friction)</Attribute>
  <Attribute name="roughness" unit="m">Nikuradse's equivalent sand roughness; 0</Attribute>
  <Provides fact="has_friction" when="slip.no"/>

  <Variables>
    <Variable name="roughness"/>
  </Variables>
  <Include file="refine/solid.xml" when="case.Refine"/>
  <Require that="roughness >= 0" when="roughness">'roughness' must not be negative.</Require>
  <Require that="roughness == 0" when="roughness and slip.free">
    fluid does not feel the 'roughness' of a surface with slip="free". Remove one of the two.
  </Require>
  <Require that="case.breadth == 0 or case.breadth > roughness" warning="case" when="roughness">
    'roughness' is {roughness} m, and the fluid is only {case.breadth} m across. Lengths are in metres.
  </Require>
</Component>
