// What components need of the scheme: its interface to walls, bodies, openings and probes.
#pragma once

#include "case/description.hpp"

namespace sphlume {

/// The attributes of `Needs`, each with the word for one of the names that it lists.
inline const std::map<std::string, std::string> kinds_of_need{
    {"anchors", "anchor"}, {"fields", "field"}, {"functions", "function"}, {"variables", "variable"}};

/// Which of those words a declaration goes by. A tool serves as an anchor.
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
