// What formulas mean, with values that can be worked out by hand, and how wrong ones are refused.
#include <gmock/gmock.h>

#include <numbers>

#include "variables/variables.hpp"

namespace sphlume {
namespace {

using testing::AllOf;
using testing::DoubleEq;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;
using testing::StartsWith;

Numbers value(const std::string& formula, const Type& type = {}) {
  return Variables(3).evaluate({formula, {"case.xml", 7}}, type);
}

double number(const std::string& formula) { return value(formula).front(); }

std::string refusal(const std::string& formula) {
  try {
    value(formula);
  } catch (const CaseError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Formula, OperatorsBindAsInMathematics) {
  EXPECT_EQ(number("1 + 2 * 3 - 4 / 8"), 6.5);
  EXPECT_EQ(number("-2^2"), -4);
  EXPECT_EQ(number("2^3^2"), 512);
  EXPECT_EQ(number("2^-1"), 0.5);
  EXPECT_EQ(number("8 / 4 / 2 - 1 - 1"), -1);
  EXPECT_EQ(number("1 / 2"), 0.5);
  EXPECT_EQ(number("-1 % 3"), 2);
}

TEST(Formula, ASeriesAddsItsTerms) {
  EXPECT_EQ(number("series(k, 1000, k)"), 499'500);
  EXPECT_EQ(number("series(k, 3, series(n, k + 1, 10^n))"), 123);
  EXPECT_THAT(refusal("series(k, 2.5, k)"), HasSubstr("whole number"));
  EXPECT_THAT(refusal("series(1, 2, 3)"), HasSubstr("takes a name"));
}

TEST(Formula, RandomNumbersAreEvenAndIndependent) {
  EXPECT_EQ(number("random(1, 2)"), number("random(1, 1 + 1)"));
  EXPECT_NE(number("random(1, 2)"), number("random(2, 1)"));
  EXPECT_NEAR(number("series(k, 1000, random(7, k)) / 1000"), 0.5, 0.03);
  EXPECT_NEAR(number("series(k, 1000, random(7, k)^2) / 1000"), 1.0 / 3, 0.03);
  EXPECT_NEAR(number("series(k, 1000, random(7, k) * random(7, k + 1)) / 1000"), 0.25, 0.03);
}

TEST(Formula, ConditionsChoose) {
  EXPECT_EQ(number("1 < 2 and not 2 <= 1 ? 10 : 20"), 10);
  EXPECT_EQ(number("true or false and false ? 1 : 0"), 1);
  EXPECT_EQ(number("1 > 2 ? 1 : 3 != 3 ? 2 : 3"), 3);
}

TEST(Formula, HasTheUsualFunctionsAndConstants) {
  EXPECT_DOUBLE_EQ(number("180 * deg"), std::numbers::pi);
  EXPECT_DOUBLE_EQ(number("atan2(1, 1) * 4 + log(exp(2)) + cbrt(27)"), std::numbers::pi + 5);
  EXPECT_EQ(number("clamp(5, 0, 2) + min(3, 1, 2) + mix(10, 20, 0.25) + sign(-3) + floor(-0.5)"), 13.5);
}

TEST(Formula, DoesVectorAlgebra) {
  const Type vector = Type::vector(3);
  EXPECT_THAT(value("1, 2 * 2, -3", vector), ElementsAre(1, 4, -3));
  EXPECT_THAT(value("cross(vec(1, 2, 3), vec(4, 5, 6))", vector), ElementsAre(-3, 6, -3));
  EXPECT_THAT(value("normalize(vec(0, 3, 4)) + normalize(vec(0))", vector),
              Pointwise(DoubleEq(), Numbers{0, 0.6, 0.8}));
  EXPECT_EQ(number("dot(vec(1, 2, 3), vec(4, 5, 6)) + length(vec(2, 3, 6)) + vec(7, 8, 9).y"), 47);
}

TEST(Formula, DoesMatrixAlgebra) {
  const std::string m = "mat(vec(2, 0, 1), vec(1, 3, 0), vec(0, 1, 4))";
  EXPECT_EQ(number("det(" + m + ")"), 25);
  EXPECT_EQ(number("trace(" + m + ") + transpose(" + m + ").xy"), 10);
  EXPECT_THAT(value(m + " * vec(1, 2, 3)", Type::vector(3)), ElementsAre(5, 7, 14));
  EXPECT_THAT(value("inverse(" + m + ") * vec(5, 7, 14)", Type::vector(3)),
              Pointwise(testing::DoubleNear(1e-14), Numbers{1, 2, 3}));
  EXPECT_EQ(number("outer(vec(1, 2, 3), vec(4, 5, 6)).zy"), 15);
}

TEST(Formula, ARefusalHasThePlaceAndTheCause) {
  EXPECT_THAT(refusal("1 + vec(1, 2, 3)"), AllOf(StartsWith("case.xml:7:"), HasSubstr("a vector")));
  EXPECT_THAT(refusal("sqr(4)"), HasSubstr("'sqrt'"));
  EXPECT_THAT(refusal("0,55"), HasSubstr("decimal point"));
  EXPECT_THAT(refusal("sin(1, 2)"), HasSubstr("takes 1 argument"));
  for (const char* broken : {"", "1 +", "(1", "1 2", "1 ? 2", "2 $ 3", "1e", "vec(1, 2, 3).w"})
    EXPECT_THAT(refusal(broken), StartsWith("case.xml:7:")) << broken;
}

TEST(Formula, EndlessNestingIsRefusedAndDoesNotOverflowTheStack) {
  constexpr size_t depth = 200'000;
  std::string chain = "1";
  for (size_t k = 0; k < depth; ++k) chain += "+1";
  for (const std::string& formula :
       {std::string(depth, '(') + "1" + std::string(depth, ')'), std::string(depth, '-') + "1", chain})
    EXPECT_THAT(refusal(formula), StartsWith("case.xml:7:"));
}

}  // namespace
}  // namespace sphlume
