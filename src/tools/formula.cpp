// `each`, `pairs` and `set`: statements for each particle, for each pair, and for scalars.
#include "launch/launch.hpp"
#include "tools/registry.hpp"

namespace sphlume {

std::vector<ToolType> formula_types() {
  const auto type = [](const char* name, FormulaTool::Form form, const std::vector<std::string>& optional) {
    return ToolType{.name = name,
                    .optional = optional,
                    .takes_text = true,
                    .make = [form](const Declaration& declaration, CalcServer& server) {
                      return std::make_unique<Launch>(FormulaTool(form, declaration, server));
                    }};
  };
  return {type("each", FormulaTool::Form::each, {"on", "where"}),
          type("pairs", FormulaTool::Form::pairs, {"on", "from", "self", "where"}),
          type("set", FormulaTool::Form::set, {})};
}

}  // namespace sphlume
