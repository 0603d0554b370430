<!--
  Laws give the first Piola-Kirchhoff stress. They are written in H = F - 1, as a stiff solid's strain is lost in the digits of F.
  In 2D they are those of plane strain.
-->
<Preset>
  <Variables>
    <Variable name="mu" value="young / (2 * (1 + poisson))"/>
    <Variable name="lambda" value="young * poisson / ((1 + poisson) * (1 - 2 * poisson))"/>
    <Function name="green_strain" of="H">(H + transpose(H) + transpose(H) * H) / 2</Function>
    <Function name="st_venant" of="H">(mat(1) + H) * (mat(lambda * trace(green_strain(H))) + 2 * mu * green_strain(H))</Function>

    <!-- det F - 1. The energy is mu (F : F - d) / 2 - mu ln J + lambda (J - 1)^2 / 2. -->
    <Function name="swelling" of="H">trace(H) + det(H) + (case.dims == 3 ? (trace(H)^2 - trace(H * H)) / 2 : 0)</Function>
    <Function name="neo_hookean" of="H">
      (2 * mu * green_strain(transpose(H)) + mat(lambda * swelling(H) * (1 + swelling(H)))) * transpose(inverse(mat(1) + H))
    </Function>

    <Function name="piola" of="H">has_stress > 0 ? stress(mat(1) + H) : law > 0 ? st_venant(H) : neo_hookean(H)</Function>
  </Variables>
</Preset>
