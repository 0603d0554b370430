// `python`: a hook. The interpreter is in a plug-in, which is loaded only for a case that has one.
#include <algorithm>

#include "core/files.hpp"
#include "plugins/library.hpp"
#include "plugins/plugin_tool.hpp"
#include "tools/registry.hpp"

namespace sphlume {

std::shared_ptr<Tool> make_hook(const std::string& adapter, const Declaration& declaration,
                                CalcServer& server) {
  const std::filesystem::path library = module_path("python.so");
  const Location& where = declaration.element.where;
  if (!std::filesystem::exists(library)) {
    throw CaseError(
        where,
        "this Sphlume was built without Python. Install python3-dev and pybind11-dev, and build it again.");
  }
  const std::vector<ToolType> types = load_plugin(library, where);
  return std::ranges::find(types, adapter, &ToolType::name)->make(declaration, server);
}

ToolType python_type(bool trusted) {
  return {.name = "python",
          .summary = "Calls `main(sim)` in a Python file. See [hooks](extending.md#python-hooks).",
          .attributes = {{"path", "file", "The Python file", true},
                         {"reads", "names",
                          "A list of the variables that the hook reads under names that do not appear "
                          "literally in the file"},
                         {"writes", "names",
                          "A list of the variables that the hook writes under names that do not appear "
                          "literally in the file"},
                         ranks_attribute()},
          .make = [trusted](const Declaration& declaration, CalcServer& server) {
            existing_path(declaration.element.at("path"));
            return trusted ? make_hook("sphlume_hooks", declaration, server)
                           : make_untrusted(declaration, server);
          }};
}

}  // namespace sphlume
