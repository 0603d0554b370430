// `each`, `pairs` and `set`: statements for each particle, for each pair, and for scalars.
#include "launch/launch.hpp"
#include "tools/registry.hpp"

namespace sphlume {

namespace {

template <FormulaTool::Form form>
std::shared_ptr<Tool> make_launch(const Declaration& declaration, CalcServer& server) {
  return std::make_shared<Launch>(std::vector{read_formula_tool(form, declaration, server)});
}

std::shared_ptr<Tool> make_set(const Declaration& declaration, CalcServer& server) {
  const bool fills = declaration.element.has("out") || declaration.element.has("value");
  return (fills ? make_fill : make_launch<FormulaTool::Form::set>)(declaration, server);
}

}  // namespace

std::vector<ToolType> formula_types() {
  const Attribute on{"on", "names", "The sets of particles that the tool runs on. Default: `fluids`"};
  const Attribute where{"where", "text", "A condition that selects the particles. The others are skipped"};
  const std::string statements = "[Statements](formulas.md#statements)";
  return {{.name = "each",
           .summary = "Runs statements for each particle.",
           .attributes = {on, where},
           .text = statements,
           .make = make_launch<FormulaTool::Form::each>},
          {.name = "pairs",
           .summary = "Sums over the neighbours j of each particle i.",
           .attributes = {on,
                          {"from", "names", "The sets that the neighbours come from. Default: `fluids`"},
                          {"self", "flag",
                           "Whether a particle also counts as its own neighbour. Default: `false`"},
                          where},
           .text = statements,
           .make = make_launch<FormulaTool::Form::pairs>},
          {.name = "set",
           .summary = "Runs statements once, on scalars. Alternatively, with `out` and `value`, fills a "
                      "whole variable with one value.",
           .attributes = {{"out", "name", "The scalar, field or array to fill"},
                          {"value", "value", "The value to fill `out` with, as a formula of scalars"}},
           .text = statements + ", as an alternative to `out` and `value`",
           .make = make_set}};
}

}  // namespace sphlume
