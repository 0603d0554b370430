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
          "[Solves](formulas.md#linear-systems) the linear system A x = b for a field, by conjugate "
          "gradients. The nested tools apply the operator A: they compute the field `NAME.product` from "
          "`NAME.trial`, where NAME is this tool's name. `NAME.rounds` is the number of iterations taken.",
      .attributes =
          {{"on", "names", "The sets whose particles have unknowns. Default: `fluids`"},
           {"unknown", "name",
            "The field x to solve for, of numbers or vectors. Its current value is the initial guess", true},
           {"source", "value", "The right-hand side b, as a formula", true},
           {"weight", "value",
            "The particle weight under which A is symmetric and positive definite, as a formula. Default: "
            "`m`"},
           {"diagonal", "value",
            "The approximate diagonal of A, as a formula, for Jacobi preconditioning. Default: 1"},
           {"allowed", "value",
            "The tolerance on the residual, as a formula, which is compared in the weighted mean square. "
            "Default: 1e-4 of b"},
           {"limit", "number", "The iteration limit, beyond which the run fails. Default: 2,000"},
           {"remedy", "text", "The advice to add to the error message if the iteration limit is reached"}},
      .child = "Tool",
      .make = construct<Solve>};
}

}  // namespace sphlume
