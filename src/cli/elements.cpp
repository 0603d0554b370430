// `elements`: the reference page of the components, and of the model's interface, from their declarations.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "case/needs.hpp"
#include "cli/commands.hpp"
#include "cli/declarations.hpp"
#include "core/files.hpp"
#include "plan/order.hpp"

namespace sphlume {
namespace {

using Components = std::vector<std::shared_ptr<const Component>>;

std::string cell(std::string text) {
  replace_all(text, "|", "\\|");
  return text;
}

std::string code_list(const auto& names) { return fmt::format("`{}`", fmt::join(names, "`, `")); }

std::string row_of(const ComponentAttribute& attribute) {
  std::string help = attribute.help;
  if (!attribute.choices.empty()) {
    help = with_sentence(help, fmt::format("Choices: {}. Default: `{}`", code_list(attribute.choices),
                                           attribute.choices.front()));
  }
  if (attribute.default_value)
    help = with_sentence(help, fmt::format("Default: `{}`", attribute.default_value->value));
  if (attribute.when) help = with_sentence(help, fmt::format("Allowed only if `{}`", attribute.when->value));
  return fmt::format("| {0}`{1}`{0} | {2} | {3} |\n", attribute.is_required ? "**" : "", attribute.name,
                     cell(attribute.unit), cell(help));
}

std::string section_of(const Component& component, const Schema& schema) {
  std::string text = fmt::format("\n## {}\n\n{} Allowed in {}.", component.element, component.help,
                                 code_list(component.parents));
  std::vector<std::string> held;
  bool holds_shapes = false;
  for (const std::string& child : schema.rules().at(component.element).children)
    is_shape({.name = child}) && component.fill != Fill::none ? static_cast<void>(holds_shapes = true)
                                                              : held.push_back("`" + child + "`");
  if (holds_shapes) held.insert(held.begin(), "[shapes](geometry.md)");
  if (!held.empty()) text += fmt::format(" May contain {}.", fmt::join(held, ", "));
  if (component.attributes.empty()) return text + "\n";
  text += "\n\n| Attribute | Unit | Description |\n| --- | --- | --- |\n";
  for (const ComponentAttribute& attribute : component.attributes) text += row_of(attribute);
  return text;
}

/// The elements that need this name of the model.
std::string users_of(const std::string& kind, const std::string& name, const Components& components) {
  std::vector<std::string> users;
  for (const auto& component : components) {
    if (needs_in(component->content)[kind].contains(name)) users.push_back(component->element);
  }
  return fmt::format("{}", fmt::join(users, ", "));
}

std::string interface_row(const Element& declared, const Components& components) {
  const std::string kind = kind_of_declaration(declared);
  const std::string& name = declared.at("name").value;
  const std::string help = cell(declared.at("help").value);
  const std::string users = users_of(kind, name, components);
  if (kind == "anchor") return fmt::format("| `{}` | {} | {} |\n", name, help, users);
  if (kind != "function")
    return fmt::format("| `{}` | `{}` | {} | {} |\n", name, declared.get("type", "float").value, help, users);
  const std::string type = declared.has("type") ? "`" + declared.at("type").value + "` " : "";
  return fmt::format("| `{}({})` | {}| {} | {} |\n", name, declared.get("of", "").value, type, help, users);
}

std::string interface_section(const Components& components) {
  const CaseDescription model = read_default_model().content;
  Mistakes none;
  std::string text =
      "\n## The model's interface\n\nA case refers to these names of the default model as `model.NAME`. A "
      "[scheme of your own](components.md#what-a-scheme-provides)\nsupports an element once it declares "
      "every name that the element needs.\n";
  const std::vector<Declaration> tools = order_tools(model.tools, none);
  for (const std::string kind : {"Anchor", "Field", "Variable", "Function"}) {
    text += kind == "Anchor"
                ? "\n| Anchor, in the order of a step | Description | Needed by |\n| --- | --- | --- |\n"
                : fmt::format("\n| {} | Type | Description | Needed by |\n| --- | --- | --- | --- |\n", kind);
    for (Declaration each : kind == "Anchor" ? tools : model.variables) {
      if (!each.element.has("help") || kind_of_declaration(each.element) != lower_case(kind)) continue;
      replace_all(each.element.attributes["name"].value, each.scope.qualify(""), "");
      text += interface_row(each.element, components);
    }
  }
  return text;
}

}  // namespace

int elements_command(const std::string& file) {
  const Schema schema = file.empty() ? Schema::shipped() : read_schema(file);
  Components components;
  std::ranges::copy_if(schema.components(), std::back_inserter(components), [&](const auto& component) {
    return !component->is_abstract && (file.empty() || !is_shipped(component->where));
  });
  std::ranges::sort(components, {}, &Component::element);
  std::string page = "# Elements\n\n";
  if (file.empty()) {
    page +=
        "<!-- The output of `sphlume elements`. Change the components' declarations, and not this file. "
        "-->\n\n"
        "Each element on this page is declared by a [component](components.md). ";
  }
  page += "Attributes in bold are required wherever they are allowed.\n";
  for (const auto& component : components) page += section_of(*component, schema);
  fmt::print("{}{}", page, file.empty() ? interface_section(components) : "");
  return 0;
}

}  // namespace sphlume
