#include "plugins/library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "plugins/plugin_tool.hpp"

namespace sphlume {
namespace {

class Untrusted : public Tool {
 public:
  [[nodiscard]] Access access() const override { return {}; }
  void run(CalcServer& /*server*/) override {}
};

}  // namespace

std::vector<ToolType> load_plugin(const std::filesystem::path& library, const Location& where) {
  const auto refuse = [&](const std::string& cause) {
    return CaseError(where, fmt::format("cannot use '{}': {}", library.string(), cause));
  };
  // Global, because the libraries that a plug-in loads in turn, such as NumPy's, look for its symbols there.
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (handle == nullptr) throw refuse(fmt::format("{}.", dlerror()));
  const auto version = reinterpret_cast<int (*)()>(dlsym(handle, "sphlume_interface_version"));
  const auto add_types =
      reinterpret_cast<void (*)(std::vector<plugin::ToolType>&)>(dlsym(handle, "sphlume_add_tool_types"));
  if (version == nullptr || add_types == nullptr)
    throw refuse("it is no plug-in. One of its files must use SPHLUME_PLUGIN.");
  if (version() != plugin::interface_version) {
    throw refuse(
        fmt::format("it was compiled for version {} of the plug-in interface, and this Sphlume has version "
                    "{}. Compile it "
                    "again, with this Sphlume's headers.",
                    version(), plugin::interface_version));
  }

  std::vector<plugin::ToolType> added;
  add_types(added);
  std::vector<ToolType> types;
  for (const plugin::ToolType& own : added) {
    if (!own.make) throw refuse(fmt::format("its type '{}' has no function 'make'.", own.name));
    ToolType& type = types.emplace_back(ToolType{.name = own.name, .summary = own.summary, .text = own.text});
    for (const auto& [name, help, required] : own.attributes)
      type.attributes.push_back({name, "any", help, required});
    type.attributes.push_back(ranks_attribute());
    type.make = [own](const Declaration& declaration, CalcServer& server) {
      return make_plugin_tool(own, declaration, server);
    };
  }
  return types;
}

std::shared_ptr<Tool> make_untrusted(const Declaration& declaration, CalcServer& server) {
  const Element& element = declaration.element;
  if (!server.variables.is_validating)
    spdlog::info("{}: the tool '{}' is code, so it is checked only with --trust.", to_string(element.where),
                 element.at("name").value);
  return std::make_shared<Untrusted>();
}

}  // namespace sphlume
