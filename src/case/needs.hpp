// What components need of the scheme: its interface to walls, bodies, openings and probes.
#pragma once

#include "case/description.hpp"

namespace sphlume {

/// Names by their kind, which is "anchor", "field", "function" or "variable".
using NamesByKind = std::map<std::string, std::set<std::string>>;

/// What the `Needs` among these elements list.
NamesByKind needs_in(const std::vector<Element>& elements);

/// A tool serves as an anchor.
std::string kind_of_declaration(const Element& element);

/// The names that a scheme declares.
class SchemeInterface {
 public:
  void add(const std::vector<Declaration>& declarations);
  /// Refuses the element unless the scheme has all that these `Needs` list.
  void require(const std::vector<Element>& needs, const Element& element) const;

 private:
  std::set<std::pair<std::string, std::string>> declared_;
};

}  // namespace sphlume
