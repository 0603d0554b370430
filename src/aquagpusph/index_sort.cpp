#include "aquagpusph/index_sort.hpp"

#include <fmt/format.h>

#include "aquagpusph/tools.hpp"

namespace sphlume::aquagpusph {
namespace {

constexpr const char* widening_kernel = R"(
KERNEL widen(__global const uint* narrow, uint count, __global ulong* perm, __global ulong* inverse) {
  FOR_ITEMS (k, 0, count) {
    perm[k] = narrow[k];
    inverse[narrow[k]] = k;
  }
})";

}  // namespace

IndexSort::IndexSort(const Element& element, const Variable& keys, std::uint32_t count, Context& context)
    : server_(context.server),
      keys_(keys),
      perm_(context.array(element.at("perm"), Type{context.layout.index})),
      inverse_(context.array(element.at("inv_perm"), Type{context.layout.index})),
      count_(count) {
  if (keys.type.rank != TensorRank::scalar)
    throw CaseError(element.where, fmt::format("only numbers can be sorted, and '{}' is of {}.", keys.name,
                                               name_of(keys.type)));
  if (&perm_ == &keys || &inverse_ == &keys || &perm_ == &inverse_)
    throw CaseError(element.where, "the keys, 'perm' and 'inv_perm' must be different arrays.");
  for (const Variable* array : {&keys, &perm_, &inverse_})
    Context::require_length(*array, count, element.where);
  sort_ = sphlume::make_sort("radix", server_.device, keys.type.number);
  if (context.layout.index == Number::u32) return;
  narrow_ = server_.device.allocate(count * sizeof(std::uint32_t));
  widening_ = server_.device.build(widening_kernel);
}

Access IndexSort::access() const {
  Access access;
  for (const Variable* array : {&keys_, &perm_, &inverse_}) access.write_buffer(*array);
  return access;
}

void IndexSort::run(std::optional<int> bits) {
  sort_->run(keys_.buffer, widening_.empty() ? perm_.buffer : narrow_, count_, bits);
  if (widening_.empty()) return server_.particles.permute().invert({perm_.buffer, count_}, inverse_.buffer);
  server_.device.launch_items(widening_.at("widen").with(narrow_, count_, perm_.buffer, inverse_.buffer),
                              count_);
}

Made make_sort(const Element& element, Context& context) {
  const Variable& keys = context.array(element.at("in"));
  const auto sort = std::make_shared<IndexSort>(element, keys, keys.length, context);
  return make_step(sort->access(), [sort] { sort->run(std::nullopt); });
}

}  // namespace sphlume::aquagpusph
