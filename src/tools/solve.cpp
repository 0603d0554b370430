// `solve` runs the tools that case/solvers has written out for it, and then fails unless they have converged.
#include <fmt/format.h>

#include "server/scalar_formula.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

class Solve : public Block {
 public:
  Solve(const Declaration& declaration, CalcServer& server)
      : Block(true),
        excess_(own("excess", declaration, server)),
        rounds_(own("rounds", declaration, server)),
        remedy_(declaration.element
                    .get("remedy",
                         "Check that its operator is symmetric under its 'weight' and positive; or raise its "
                         "'limit', or what is 'allowed'.")
                    .value) {}

  [[nodiscard]] Access access() const override { return {}; }

  bool enters(CalcServer& server, std::uint64_t passes) override {
    if (passes == 0) return true;
    const double excess = excess_.now(server).front();
    if (excess <= 1) return false;
    throw RunError(
        fmt::format("{} has not converged: after {} rounds its residual is {:.3g} times what is allowed. {}",
                    title(), rounds_.now(server).front(), excess, remedy_));
  }

 private:
  static ScalarFormula own(const char* name, const Declaration& declaration, CalcServer& server) {
    const Text& tool = declaration.element.at("name");
    return {
        {fmt::format("{}.{}", tool.value, name), tool.where}, declaration.scope, server.variables, Type{}};
  }

  ScalarFormula excess_, rounds_;
  std::string remedy_;
};

}  // namespace

ToolType solve_type() {
  return {
      .name = "solve",
      .summary =
          "[Solves](formulas.md#linear-systems) A x = b for a field, by conjugate gradients. The tools "
          "between its tags "
          "apply A: they make the field `NAME.product` from `NAME.trial`, where NAME is this tool's. "
          "`NAME.rounds` is how many rounds it took.",
      .attributes =
          {{"on", "The sets that have unknowns; `fluids`"},
           {"unknown", "The field x, of numbers or vectors. It starts from the value that it has", true},
           {"source", "A formula: b", true},
           {"weight", "A formula: the weight of a particle, under which A is symmetric and positive; `m`"},
           {"diagonal", "A formula: about the diagonal of A, which speeds it up; 1"},
           {"allowed",
            "A formula: the residual that is small enough, in the weighted mean of squares; 1e-4 of b"},
           {"limit", "The most rounds, after which the run fails; 2,000"},
           {"remedy", "What the message of that failure advises"}},
      .child = "Tool",
      .make = construct<Solve>};
}

}  // namespace sphlume
