// Every element and every type of tool that a case may hold, with the types, units and help of their
// attributes. The XML schema and the classes of the Python package are made from these.
#pragma once

#include "case/schema.hpp"
#include "server/tool.hpp"

namespace sphlume {

struct AttributeDeclaration {
  std::string name;
  /// What its text is. A number may always be a formula.
  ///
  ///   number, vector    and `value` for one that may be either
  ///   points            a list of points, parted by semicolons
  ///   flag, choice      `true` or `false`; one of `choices`
  ///   name, names       of elements, such as sets or fields; one, or a list
  ///   file              a path from the file that names it
  ///   preset            the same, or the name of a shipped one, such as those in `choices`
  ///   text              anything else
  ///   any               one of those, which a plug-in does not declare
  std::string type;
  std::string unit;
  std::string help;  ///< Markdown, which ends with "Default: ..." if there is one
  std::vector<std::string> choices;
  bool is_required = false;
};

struct ElementDeclaration {
  std::string tag;
  std::string help;
  std::vector<AttributeDeclaration> attributes;
  /// What stands between its tags. If empty, nothing may.
  std::string text;
  std::vector<std::string> children;
  /// The `type` that makes a `Tool` this one.
  std::string tool_type;
  bool takes_any_attribute = false;
  /// The user's own files that a case has to include for it. There are none for a shipped element.
  std::vector<std::string> files;
};

/// The help and the types of the elements that no component declares, by their tags. Which attributes each
/// has, and which of them it needs, is in language.cpp.
const std::map<std::string, ElementDeclaration>& language_help();

/// A help text with one more sentence. The help may be empty, or end with a full stop.
std::string with_sentence(const std::string& help, const std::string& sentence);

/// By their tags.
std::map<std::string, ElementDeclaration> element_declarations(const Schema& schema);
std::vector<ElementDeclaration> tool_declarations(const std::vector<ToolType>& types);

}  // namespace sphlume
