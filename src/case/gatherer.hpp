#pragma once

// Gathers the elements of a file and of those that it includes.
#include <set>

#include "case/description.hpp"
#include "case/schema.hpp"

namespace sphlume {

/// A file beside the one that names it, or else a shipped preset.
std::filesystem::path locate_preset(const Text& name);

/// What a `Choice` may be, but for a file of the user's own.
std::vector<std::string> shipped_parts(const Element& choice);

class Gatherer {
 public:
  /// The schema gains the components that the files include.
  Gatherer(Schema& schema, Mistakes& mistakes) : schema_(schema), mistakes_(mistakes) {}

  CaseDescription found;
  std::vector<Declaration> rate_templates, field_templates;
  /// The names of the case's own fields, for `ForEachField`.
  std::vector<Element> own_fields;
  /// Its attributes decide each `Choice`, which is then noted.
  Element model;
  std::vector<Element> choices;
  /// An `Include` for each file that has declared a component.
  std::vector<Declaration> component_files;
  /// The case's, for an `Include` that is for 2D or 3D alone.
  std::string dims;

  /// `text` stands for the file's content.
  void read(const std::filesystem::path& path, const Location& wanted_at, const Scope& scope,
            const std::string* text = nullptr);
  void take(const Element& parent, const Scope& scope);

 private:
  void learn_components(const std::filesystem::path& path, size_t depth);
  std::vector<Declaration>* list_for(const std::string& name);
  void take_single(const Element& element);
  void take_choice(const Element& choice, const Scope& scope);

  Schema& schema_;
  Mistakes& mistakes_;
  size_t nodes_ = 0;
  /// A preset may be taken a thousand times, and is parsed once.
  std::map<std::filesystem::path, Element> roots_;
  std::set<std::filesystem::path> checked_;
  std::vector<std::filesystem::path> open_;
  std::set<std::pair<std::filesystem::path, std::string>> read_;
  std::map<std::string, size_t> single_depths_;
};

}  // namespace sphlume
