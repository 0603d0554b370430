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
  const Attribute on{"on", "The sets that it runs for; `fluids`"};
  const Attribute where{"where", "A condition on the particle, without which it is passed over"};
  const std::string statements = "[Statements](formulas.md#statements)";
  return {{.name = "each",
           .summary = "Runs statements for each particle.",
           .attributes = {on, where},
           .text = statements,
           .make = make_launch<FormulaTool::Form::each>},
          {.name = "pairs",
           .summary = "Sums over the neighbours j of each particle i.",
           .attributes = {on,
                          {"from", "The sets of the neighbours; `fluids`"},
                          {"self", "`true` makes a particle its own neighbour too"},
                          where},
           .text = statements,
           .make = make_launch<FormulaTool::Form::pairs>},
          {.name = "set",
           .summary = "Runs statements once, on scalars. Or, with `out` and `value`, gives one value to a "
                      "whole variable.",
           .attributes = {{"out", "A scalar, a field or an array"}, {"value", "A formula of scalars"}},
           .text = statements + ", in place of `out` and `value`",
           .make = make_set}};
}

}  // namespace sphlume
