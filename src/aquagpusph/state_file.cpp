#include "aquagpusph/state_file.hpp"

namespace sphlume::aquagpusph {
namespace {

Element element_of(const std::string& name, const std::map<std::string, std::string>& attributes) {
  Element element{name};
  for (const auto& [key, value] : attributes) element.attributes[key] = {value, {}};
  return element;
}

Element settings_of(const Description& description) {
  Element settings{"Settings"};
  for (const auto& [name, element] : description.switches) settings.children.push_back(element);
  if (!description.root.empty())
    settings.children.push_back(element_of("RootPath", {{"path", description.root.string()}}));
  settings.children.insert(settings.children.end(), description.devices.begin(), description.devices.end());
  return settings;
}

Element variables_of(CalcServer& server) {
  Element variables{"Variables"};
  for (const Variable& variable : server.variables) {
    const std::string type = name_of(variable.type);
    variables.children.push_back(
        variable.is_scalar()
            ? element_of("Variable",
                         {{"name", variable.name},
                          {"type", type},
                          {"value", print(server.scalars.bytes_of(variable).data(), variable.type, 0, ", ")}})
            : element_of("Variable", {{"name", variable.name},
                                      {"type", type + "*"},
                                      {"length", std::to_string(variable.length)}}));
  }
  return variables;
}

Element set_of(size_t number, const std::string& file, Context& context) {
  const SetDescription& described = context.description.sets[number];
  Element set = element_of("ParticlesSet", {{"n", std::to_string(context.sets[number].count)}});
  for (const Element& scalar : described.scalars) {
    const Variable& array = context.array(scalar.at("name"));
    const size_t size = array.type.bytes();
    const Bytes value = context.server.device.download<std::byte>(array.buffer, size, number * size);
    set.children.push_back(
        element_of("Scalar", {{"name", array.name}, {"value", print(value.data(), array.type, 0, ", ")}}));
  }
  Element& load = set.children.emplace_back(described.save);
  load.name = "Load";
  load.attributes["file"].value = file;
  set.children.push_back(described.save);
  return set;
}

}  // namespace

std::string state_file(Context& context, const std::vector<std::string>& files) {
  const Description& description = context.description;
  Element root{.name = "sphInput",
               .children = {settings_of(description),
                            variables_of(context.server),
                            {.name = "Definitions", .children = description.definitions},
                            {.name = "Tools", .children = description.tools},
                            {.name = "Reports", .children = description.reports},
                            {.name = "Timing", .children = description.options}}};
  for (size_t k = 0; k < files.size(); ++k) root.children.push_back(set_of(k, files[k], context));
  std::string text;
  for (const char letter : "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + to_xml(root))
    text += letter == '\n' ? "\r\n" : std::string(1, letter);
  return text;
}

}  // namespace sphlume::aquagpusph
