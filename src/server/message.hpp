// The text of an element, in which a formula of scalars between `{` and `}` stands for its value. In what a
// component requires, `{name}` is the name of the element.
#pragma once

#include "server/scalar_formula.hpp"

namespace sphlume {

class MessageTemplate {
 public:
  MessageTemplate(const Element& element, const Scope& scope, Variables& variables);

  [[nodiscard]] Touched reads() const;
  [[nodiscard]] std::string now(CalcServer& server) const;

 private:
  /// The message is these in turn, from the first words to the last.
  std::vector<std::string> words_{""};
  std::vector<ScalarFormula> values_;
};

}  // namespace sphlume
