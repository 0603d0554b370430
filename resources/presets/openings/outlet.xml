<!-- An outlet holds what has flowed into it, until that has gone right through. In a backflow it goes round. -->
<Preset>
  <Include file="opening.xml"/>
  <Variables>
    <Function name="unled">min(dot(u, inward), 0) * inward</Function>
  </Variables>
  <Column name="mass" value="0 - passed - passing"/>
  <Tools>
    <Tool name="take_over" type="each" on="fluids" where="has_left()" after="model.move">model.heir = own_set + 1;</Tool>
    <Tool name="let_go" type="each" on="these" where="-thickness > height()" after="model.move">model.goes = 1;</Tool>
  </Tools>
</Preset>
