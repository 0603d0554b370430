// `set_scalar`, `assert`, `if` and `while`.
#include <fmt/format.h>

#include "aquagpusph/tools.hpp"

namespace sphlume::aquagpusph {
namespace {

/// It is truncated to an integer, so 0.5 is false.
std::shared_ptr<Expression> condition_of(const Element& element, Context& context) {
  return std::make_shared<Expression>(element.at("condition"), Type{Number::i64}, context.server);
}

class Conditional : public Block {
 public:
  Conditional(const Element& element, Context& context)
      : Block(element.at("type").value == "while"), condition_(condition_of(element, context)) {}
  [[nodiscard]] Access access() const override { return {.reads = condition_->reads()}; }
  bool enters(CalcServer& /*server*/, std::uint64_t /*rounds*/) override { return condition_->number() != 0; }

 private:
  std::shared_ptr<Expression> condition_;
};

}  // namespace

Made make_block(const Element& element, Context& context) {
  return std::make_shared<Conditional>(element, context);
}

Made make_set_scalar(const Element& element, Context& context) {
  const Variable& out = context.scalar(element.at("in"));
  const auto value = std::make_shared<Expression>(element.at("value"), out.type, context.server);
  return make_step({.reads = value->reads(), .writes = {{out.index, every_set}}},
                   [&scalars = context.server.scalars, &out, value] { scalars.set(out, value->value()); });
}

Made make_assert(const Element& element, Context& context) {
  const auto condition = condition_of(element, context);
  return make_step({.reads = condition->reads()}, [condition, element] {
    if (condition->number() != 0) return;
    throw RunError(fmt::format("the assertion of the tool '{}' ({}) does not hold: '{}'{}.",
                               element.at("name").value, to_string(element.where),
                               element.at("condition").value, condition->describe_operands()));
  });
}

}  // namespace sphlume::aquagpusph
