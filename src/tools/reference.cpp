// The manual's page on tools, made from their declarations.
#include <fmt/format.h>

#include "tools/registry.hpp"

namespace sphlume {
namespace {

std::string table_of(const std::vector<Attribute>& attributes, const std::string& text) {
  if (attributes.empty() && text.empty()) return "";
  std::string table = "\n| Attribute | Description |\n| --- | --- |\n";
  for (const auto& [name, type, help, required] : attributes) {
    table += fmt::format("| {0}`{1}`{0} | {2} |\n", required ? "**" : "", name, help);
  }
  return text.empty() ? table : table + fmt::format("| Text between the tags | {} |\n", text);
}

}  // namespace

std::string reference_page(const std::vector<ToolType>& types) {
  std::string page =
      "# Tools\n\n<!-- The output of `sphlume tools`. Change the tools' declarations, and not this file. "
      "-->\n\n"
      "Every `<Tool>` has these attributes. On this page, attributes in bold are required.\n" +
      table_of(common_attributes(), "");
  for (const ToolType& type : types) {
    page += fmt::format("\n## {}\n\n{}\n{}", type.name, type.summary, table_of(type.attributes, type.text));
  }
  return page;
}

}  // namespace sphlume
