#include "case/solvers.hpp"

#include <fmt/format.h>

#include "core/files.hpp"
#include "formula/syntax.hpp"

namespace sphlume {
namespace {

using Blanks = std::map<std::string, std::string>;

/// `{NAME}` in a formula or an attribute is a blank. Mistakes are told at `where`.
void fill_in(Element& element, const Blanks& blanks, const Location& where) {
  const auto fill = [&](Text& text) {
    for (const auto& [name, value] : blanks) replace_all(text.value, "{" + name + "}", value);
    text.where = where;
  };
  element.where = where;
  fill(element.text);
  for (auto& [name, value] : element.attributes) fill(value);
  for (Element& child : element.children) fill_in(child, blanks, where);
}

/// They take the place of the tool `operator` in the loop, and pass over all particles once it has converged.
void insert_operator(std::vector<Element>& tools, std::vector<Element> body, const std::string& is_open) {
  const auto anchor =
      std::ranges::find(tools, "operator", [](const Element& tool) { return tool.at("name").value; });
  if (anchor == tools.end()) {
    for (Element& tool : tools) insert_operator(tool.children, body, is_open);
    return;
  }
  for (Element& tool : body) {
    const std::string type = tool.get("type", "").value;
    if (type != "pairs" && type != "each") continue;
    const Text where = tool.get("where", "true");
    tool.attributes["where"] = {fmt::format("({}) and {} > 0", where.value, is_open), where.where};
  }
  tools.insert(tools.erase(anchor), body.begin(), body.end());
}

void expand(Element& tool, const Scope& scope, std::vector<Declaration>& variables) {
  for (Element& child : tool.children) expand(child, scope, variables);
  if (tool.get("type", "").value != "solve") return;
  const std::string& name = tool.at("name").value;
  if (!is_identifier(name))
    throw CaseError(tool.where,
                    "a solver's name is a part of its variables' names. Use letters, digits and _.");
  if (tool.children.empty())
    throw CaseError(
        tool.where,
        fmt::format("put the tools between its tags that make {0}.product from {0}.trial.", name));
  const Blanks blanks{
      {"name", name},
      {"on", tool.get("on", "fluids").value},
      {"unknown", tool.at("unknown").value},
      {"source", tool.at("source").value},
      {"diagonal", tool.get("diagonal", "1").value},
      {"weight", tool.get("weight", "m").value},
      {"allowed", tool.get("allowed", fmt::format("1e-4 * ({})", tool.at("source").value)).value},
      {"limit", tool.get("limit", "2000").value}};
  size_t nodes = 0;
  Element method = read_xml(resource_path("presets/solvers/conjugate_gradients.xml"), tool.where, nodes);
  fill_in(method, blanks, tool.where);
  for (const Element& variable : method.children.front().children)
    variables.push_back({variable, scope.inner(name)});
  std::vector<Element>& loop = method.children.back().children;
  insert_operator(loop, tool.children, name + ".is_open");
  tool.children = loop;
}

}  // namespace

void expand_solvers(CaseDescription& description) {
  for (Declaration& tool : description.tools) expand(tool.element, tool.scope, description.variables);
}

}  // namespace sphlume
