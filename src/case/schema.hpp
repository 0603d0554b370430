// Which elements there are, and which attributes and children each may have: those of the language, and those
// that components declare. The checks, the XSD and the reference page all come from this.
#pragma once

#include "case/component.hpp"
#include "core/mistakes.hpp"

namespace sphlume {

struct ElementRule {
  std::vector<std::string> required;
  std::vector<std::string> optional;
  std::vector<std::string> children;
  bool takes_text = false;
  bool any_attribute = false;
};

class Schema {
 public:
  /// The language, and the components in presets/components.
  static const Schema& shipped();

  /// By the element's name.
  [[nodiscard]] const std::map<std::string, ElementRule>& rules() const { return rules_; }
  /// In the order in which they were added.
  [[nodiscard]] const std::vector<std::shared_ptr<const Component>>& components() const {
    return components_;
  }
  /// Null if there is none.
  [[nodiscard]] std::shared_ptr<const Component> find(const std::string& element) const;

  /// Takes the root of a component's file.
  void add(Element root);

  /// Checks a whole file, and ties each element to its component. The attributes of `Tool` and `Model` depend
  /// on the tool and the preset, and are checked when those are known.
  /// A misspelt name is noted and put right, so that the rest of the case can be checked. Anything else that
  /// would make later checks go wrong raises the mistakes.
  void check(Element& root, Mistakes& mistakes) const;

 private:
  Schema();
  void add_rule(const Component& component);
  void check_component(Element& root, Mistakes& mistakes) const;
  bool repair_name(Element& child, const std::string& parent, Mistakes& mistakes) const;
  bool repair(Element& element, Mistakes& mistakes) const;

  std::map<std::string, ElementRule> rules_;
  std::vector<std::shared_ptr<const Component>> components_;
};

/// Whether a child of a set is one of its shapes.
bool is_shape(const Element& element);

/// Refuses every other attribute, naming the nearest, and every required one that is missing.
void check_attributes(const Element& element, const std::vector<std::string>& required,
                      const std::vector<std::string>& optional);

}  // namespace sphlume
