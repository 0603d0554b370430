// The passes of the plan, on lists that are written out by hand. No device is opened.
#include <gmock/gmock.h>

#include "plan/order.hpp"
#include "plan/passes.hpp"
#include "plan/storage.hpp"

namespace sphlume {
namespace {

using Form = FormulaTool::Form;
using Keeping = FieldStorage::Kind;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// One set of fluid and one of solid; the fields a, b and c, a rate, and the scalar `total`.
class PlanTest : public testing::Test {
 protected:
  enum Index { r, id, set, remove, a, b, c, rate, total };

  PlanTest() {
    for (const char* name : {"r", "id", "particle.set", "particle.remove", "a", "b", "c", "rate"})
      plan.symbols.push_back({.name = name, .is_field = true, .uniform = {Numbers{0}, Numbers{0}}});
    plan.symbols[rate].is_rate = true;
    plan.symbols.push_back({.name = "total"});
    plan.families = {fluid, solid, SetMask()};
  }

  [[nodiscard]] Touched on_fluid(const std::vector<int>& variables) const {
    Touched touched;
    for (const int index : variables) touched[index] = index == total ? every_set : fluid;
    return touched;
  }

  Step& add(const FormulaTool& tool, Phase phase = Phase::steps) {
    return plan.steps(phase).emplace_back(
        Step{.name = tool.name, .where = {"case.xml", 7}, .access = access_of({tool}), .formulas = {tool}});
  }

  Step& each(const std::string& name, const std::vector<int>& reads, int written,
             Phase phase = Phase::steps) {
    return add({.name = name, .on = fluid, .reads = on_fluid(reads), .writes = on_fluid({written})}, phase);
  }

  Step& pairs(const std::string& name, int of_neighbour, int sum, Op op = Op::add) {
    return add({.form = Form::pairs,
                .name = name,
                .on = fluid,
                .from = fluid,
                .neighbour_reads = on_fluid({of_neighbour}),
                .writes = on_fluid({sum}),
                .accumulates = {{sum, op}}});
  }

  Step& other(const std::string& type, const Access& access = {}) {
    return plan.steps(Phase::steps).emplace_back(Step{.name = type, .type = type, .access = access});
  }

  [[nodiscard]] std::vector<std::string> names(Phase phase = Phase::steps) const {
    std::vector<std::string> all;
    for (const Step& step : plan.steps(phase)) all.push_back(std::string(step.depth, '>') + step.name);
    return all;
  }

  std::map<int, FieldStorage> storage(const std::vector<int>& written_out = {}) {
    settle_uniform_values(plan);
    return plan_storage(plan, written_out, {{0, 1}});
  }

  const SetMask fluid = SetMask::of(0);
  const SetMask solid = SetMask::of(1);
  Plan plan;
};

Declaration placed_tool(const std::string& name, const std::string& side, const std::string& place,
                        const Scope& scope = {}) {
  Element tool{.name = "Tool", .attributes = {{"name", {name, {}}}}};
  if (!side.empty()) tool.attributes[side] = {place, {}};
  return {tool, scope};
}

TEST(Order, TheModelKeepsItsOrderAndOtherToolsGoWhereTheySay) {
  Mistakes mistakes;
  std::vector<std::string> names;
  for (const Declaration& each :
       order_tools({placed_tool("one", "", "", Scope::of_model()),
                    placed_tool("two", "", "", Scope::of_model()), placed_tool("last", "", ""),
                    placed_tool("x", "before", "model.two"), placed_tool("y", "before", "x")},
                   mistakes))
    names.push_back(each.element.at("name").value);
  EXPECT_THAT(names, ElementsAre("begin", "one", "y", "x", "two", "end", "last"));
}

TEST(Order, RefusesPlacesThatGoRoundInACircle) {
  Mistakes mistakes;
  const auto order = [&] {
    order_tools({placed_tool("x", "after", "y"), placed_tool("y", "after", "x")}, mistakes);
  };
  EXPECT_THAT(order, ThrowsMessage<CaseError>(HasSubstr("circle")));
}

TEST_F(PlanTest, AStepNeedsOneAdvanceThatAlwaysRuns) {
  other("advance");
  require_one_advance(plan);
  plan.steps(Phase::steps).back().trigger.every = 2;
  EXPECT_THROW(require_one_advance(plan), CaseError);
}

TEST_F(PlanTest, RefusesATermThatComesAfterTheSchemeHasUsedItsRate) {
  pairs("early", a, rate);
  each("integrate", {rate}, a).formulas.front().scope = Scope::of_model();
  check_rate_terms(plan);
  pairs("late", a, rate);
  EXPECT_THAT([&] { check_rate_terms(plan); }, ThrowsMessage<CaseError>(HasSubstr("'late' adds to 'rate'")));
}

TEST_F(PlanTest, DropsObserversThatNoTableNeeds) {
  for (const auto& [name, read, written] : {std::tuple{"first", a, b}, {"idle", a, c}, {"second", b, total}})
    each(name, {read}, written, Phase::probes).formulas.front().scope = Scope::of_model();
  prune_observers({{total, every_set}}, plan);
  EXPECT_THAT(names(Phase::probes), ElementsAre("first", "second"));
}

TEST_F(PlanTest, KeepsWhatOnlyTheNextRoundOfAnObserversLoopReads) {
  Step& loop = other("while");
  loop.repeats = true;
  loop.access.reads[total] = every_set;
  plan.steps(Phase::probes).push_back(loop);
  plan.steps(Phase::steps).pop_back();
  Step& count = each("count", {}, total, Phase::probes);
  count.depth = 1;
  count.formulas.front().scope = Scope::of_model();
  prune_observers({}, plan);
  EXPECT_THAT(names(Phase::probes), ElementsAre("while", ">count"));
}

TEST_F(PlanTest, RefusesAnObserverThatChangesTheFlow) {
  each("flow", {a}, b);
  each("look", {}, a, Phase::probes);
  EXPECT_THAT([&] { prune_observers({}, plan); }, ThrowsMessage<CaseError>(HasSubstr("changes 'a'")));
}

TEST_F(PlanTest, ASumStartsAfreshAtItsFirstTermAlone) {
  pairs("one", a, b);
  pairs("two", a, b);
  add_resets(plan);
  const Steps& steps = plan.steps(Phase::steps);
  ASSERT_EQ(steps[0].formula()->resets.size(), 1);
  EXPECT_EQ(steps[0].formula()->resets[0].variable, b);
  EXPECT_TRUE(steps[1].formula()->resets.empty());
}

TEST_F(PlanTest, ARateStartsAfreshEvenIfItsTermIsSkipped) {
  other("if");
  pairs("term", a, rate).depth = 1;
  add_resets(plan);
  EXPECT_THAT(names(), ElementsAre("reset rate", "if", ">term"));
}

TEST_F(PlanTest, ARateInsideALoopStartsAfreshInEachRound) {
  other("while").repeats = true;
  pairs("term", a, rate).depth = 1;
  add_resets(plan);
  EXPECT_THAT(names(), ElementsAre("while", ">term"));
  EXPECT_EQ(plan.steps(Phase::steps)[1].formula()->resets.size(), 1);
}

TEST_F(PlanTest, RefusesASumThatIsAlsoAnExtreme) {
  pairs("sum", a, b);
  pairs("most", a, b, Op::maximum);
  EXPECT_THROW(add_resets(plan), CaseError);
}

TEST_F(PlanTest, RenewsNeighboursAsLateAsCanBe) {
  each("move", {}, r);
  each("other", {}, a);
  pairs("sweep", a, b);
  pairs("again", a, c);
  each("last", {}, r);
  add_neighbour_updates(plan);
  EXPECT_THAT(names(), ElementsAre("move", "other", "neighbours", "sweep", "again", "last", "neighbours"));
}

TEST_F(PlanTest, FusesUntilASweepNeedsOfNeighboursWhatTheLaunchWrites) {
  pairs("one", a, b);
  pairs("two", a, c);
  each("use", {b, c}, a);
  pairs("three", a, b);
  each("seldom", {b}, c).trigger.every = 4;
  fuse_launches(plan);
  EXPECT_THAT(names(), ElementsAre("one + two + use", "three", "seldom"));
  EXPECT_EQ(plan.steps(Phase::steps)[0].access.writes.size(), 3);
}

TEST_F(PlanTest, ATotalIsNotKnownWithinItsOwnLaunch) {
  each("sum", {a}, total);
  each("use", {total}, b);
  fuse_launches(plan);
  EXPECT_THAT(names(), ElementsAre("sum", "use"));
}

TEST_F(PlanTest, AFieldIsStateOnlyIfItOutlivesAPassOrASort) {
  each("write a", {c}, a);
  each("write b", {a}, b);
  other("neighbours", {.sorts = true});
  each("write c", {b}, c);
  const auto fields = storage();
  EXPECT_EQ(fields.at(a).kind, Keeping::scratch);
  EXPECT_EQ(fields.at(b).kind, Keeping::state);
  EXPECT_EQ(fields.at(c).kind, Keeping::state);
  EXPECT_EQ(fields.at(rate).kind, Keeping::none);
  EXPECT_EQ(storage({a}).at(a).kind, Keeping::state);
}

TEST_F(PlanTest, ScratchFieldsShareABufferOnlyIfTheirLivesAreApart) {
  each("one", {}, a);
  each("two", {a}, b);
  each("three", {b}, c);
  each("four", {c}, total);
  const auto fields = storage();
  EXPECT_EQ(fields.at(b).owner, b);
  EXPECT_EQ(fields.at(c).owner, a);
}

TEST_F(PlanTest, AFieldLivesInItsFamilyAloneUnlessThatGrows) {
  each("count", {a}, a);
  EXPECT_EQ(storage().at(a).home, (FamilySpan{0, 1}));
  EXPECT_EQ(storage().at(a).idle[1], Numbers{0});
  other("emit", {.births = Births{solid, fluid, {}}});
  EXPECT_FALSE(storage().at(a).home);
}

TEST_F(PlanTest, AFieldStaysUniformOnlyIfNewParticlesBringTheSameValue) {
  plan.symbols[b].uniform = {Numbers{1}, Numbers{2}};
  other("emit", {.births = Births{solid, fluid, {a, b}}});
  settle_uniform_values(plan);
  EXPECT_THAT(plan.symbols[a].uniform, ElementsAre(Numbers{0}, Numbers{0}));
  EXPECT_THAT(plan.symbols[b].uniform, ElementsAre(std::nullopt, Numbers{2}));
}

TEST_F(PlanTest, OnlyFamiliesThatAreSummedOverHaveVisitors) {
  pairs("sweep", a, b);
  const auto visitors = plan_visitors(plan);
  EXPECT_EQ(visitors[0], fluid);
  EXPECT_FALSE(visitors[1]);
}

}  // namespace
}  // namespace sphlume
