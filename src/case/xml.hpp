// An XML file as plain data, with source lines.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace sphlume {

struct Component;

struct Element {
  std::string name;
  Location where;  ///< where the tag opens
  std::map<std::string, Text> attributes;
  Text text;
  std::vector<Element> children;
  /// What declares it, once it has passed the schema. Null for an element of the language itself.
  std::shared_ptr<const Component> component;

  [[nodiscard]] std::optional<Text> find(const std::string& attribute) const;
  [[nodiscard]] bool has(const std::string& attribute) const { return attributes.contains(attribute); }
  /// An attribute that must be there.
  [[nodiscard]] const Text& at(const std::string& attribute) const;
  /// An attribute, or `otherwise` placed at this element.
  [[nodiscard]] Text get(const std::string& attribute, const std::string& otherwise) const;
  /// An attribute that must be one of `choices`. The first is the default.
  [[nodiscard]] std::string choice(const std::string& attribute,
                                   const std::vector<std::string>& choices) const;
  [[nodiscard]] bool flag(const std::string& attribute) const {
    return choice(attribute, {"false", "true"}) == "true";
  }
  [[nodiscard]] bool has_text() const;
  /// The text on one line, for a message.
  [[nodiscard]] std::string sentence() const;
};

/// Fetches nothing and takes no DOCTYPE. `wanted_at` is blamed for a missing file. `nodes` counts the
/// elements and attributes of all the files of a case. With `syntax_error`, one goes there, and what came
/// before it is kept.
Element read_xml(const std::filesystem::path& path, const Location& wanted_at, size_t& nodes,
                 std::string* syntax_error = nullptr);

/// A document that reads back as the same element.
std::string to_xml(const Element& root);

/// The items of a list that is written with commas, or with spaces if it has no comma.
std::vector<Text> split_list(const Text& list);

}  // namespace sphlume
