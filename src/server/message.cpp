#include "server/message.hpp"

namespace sphlume {

MessageTemplate::MessageTemplate(const Element& element, const Scope& scope, Variables& variables) {
  std::string text = element.sentence();
  if (text.empty()) throw CaseError(element.where, "write the message between this element's tags.");
  for (size_t open = text.find('{'); open != std::string::npos; open = text.find('{')) {
    const size_t close = text.find('}', open);
    if (close == std::string::npos)
      throw CaseError(element.where, "this message has a { with no }. Put each formula between the two.");
    const std::string formula = text.substr(open + 1, close - open - 1);
    words_.back() += text.substr(0, open);
    if (formula == "name" && element.has("subject")) {
      words_.back() += element.at("subject").value;
    } else {
      values_.emplace_back(Text{formula, element.where}, scope, variables);
      words_.emplace_back();
    }
    text.erase(0, close + 1);
  }
  words_.back() += text;
}

Touched MessageTemplate::reads() const {
  Touched reads;
  for (const ScalarFormula& value : values_) merge(reads, value.reads());
  return reads;
}

std::string MessageTemplate::now(CalcServer& server) const {
  std::string text;
  for (size_t k = 0; k < values_.size(); ++k) text += words_[k] + format_value(values_[k].now(server), 3);
  return text + words_.back();
}

}  // namespace sphlume
