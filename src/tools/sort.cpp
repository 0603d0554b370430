// `sort`: a stable sort of an array in place, with its permutation and the inverse.
#include <fmt/format.h>

#include "launch/operands.hpp"
#include "tools/registry.hpp"

namespace sphlume {
namespace {

class SortTool : public Tool {
 public:
  SortTool(const Declaration& declaration, CalcServer& server)
      : keys_(input_operand(declaration, "in", server)) {
    const Element& element = declaration.element;
    algorithm_ = element.choice("algorithm", sort_algorithms);
    check_sort_length({algorithm_, element.where}, keys_.length);
    if (keys_.is_field() || keys_.type.rank != TensorRank::scalar) {
      throw CaseError(
          element.where,
          fmt::format("'in' must be a plain array of numbers, which '{}' is not. Copy a field to one first.",
                      keys_.name));
    }
    for (const auto& [attribute, operand] : {std::pair{"perm", &perm_}, {"inv_perm", &inverse_}}) {
      if (!element.has(attribute)) continue;
      *operand = &output_operand(declaration, attribute, {Number::u32}, server);
      if ((*operand)->is_field())
        throw CaseError(element.where,
                        fmt::format("'{}' must be a plain array, and not a field.", attribute));
      require_room(keys_, **operand, element.where, server);
    }
    if (perm_ == &keys_ || inverse_ == &keys_ || (perm_ != nullptr && perm_ == inverse_)) {
      throw CaseError(element.where, "'in', 'perm' and 'inv_perm' must be different arrays.");
    }
  }

  [[nodiscard]] Access access() const override {
    Access access;
    for (const Variable* written : {&keys_, perm_, inverse_}) {
      if (written != nullptr) access.write_buffer(*written);
    }
    return access;
  }

  void prepare(CalcServer& server) override {
    sort_ = make_sort(algorithm_, server.device, keys_.type.number);
    if (perm_ == nullptr) own_perm_ = server.device.allocate(keys_.length * sizeof(std::uint32_t));
  }

  void run(CalcServer& server) override {
    const Permutation perm{perm_ != nullptr ? perm_->buffer : own_perm_, keys_.length};
    sort_->run(keys_.buffer, perm.indices, perm.count, std::nullopt);
    if (inverse_ != nullptr) server.particles.permute().invert(perm, inverse_->buffer);
  }

 private:
  const Variable& keys_;
  const Variable* perm_ = nullptr;
  const Variable* inverse_ = nullptr;
  std::string algorithm_;
  std::unique_ptr<Sort> sort_;
  Buffer own_perm_;
};

}  // namespace

ToolType sort_type() {
  return {.name = "sort",
          .summary =
              "Sorts an array in place, in ascending order. The sort is stable, -0 ties with +0 and NaN "
              "comes last, so every algorithm gives the same result.",
          .attributes = {{"in", "name",
                          "The array to sort, of `int`, `uint`, `long`, `ulong`, `float` or `double`", true},
                         {"algorithm", "text",
                          "The algorithm: `radix`, the fastest, with one pass for each 8 bits of the keys' "
                          "range; `merge`; `bitonic`; or `network`, the odd-even network, which takes "
                          "quadratic time and at most 65,536 keys. Default: `radix`"},
                         {"perm", "name",
                          "An array of `uint` that receives the permutation. Element k is the former index "
                          "of the key now at k"},
                         {"inv_perm", "name", "An array of `uint` that receives the inverse permutation"}},
          .make = construct<SortTool>};
}

}  // namespace sphlume
