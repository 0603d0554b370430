#include "aquagpusph/unsorter.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sphlume::aquagpusph {
namespace {

constexpr const char* unsort_kernels = R"(
KERNEL find_slots(__global const usize* id, uint particles, uint first, uint count, __global uint* slots) {
  FOR_ITEMS (slot, 0, particles) {
    if (id[slot] - first < count) slots[id[slot] - first] = slot;
  }
})";

}  // namespace

Unsorter::Unsorter(const std::vector<Text>& fields, const SetRange& range, Context& context)
    : context_(context),
      range_(range),
      program_(context.server.device.build(unsort_kernels, context.layout.defines())) {
  for (const Text& name : fields)
    Context::require_length(*fields_.emplace_back(&context.array(name)), context.particles(), name.where);
}

std::vector<Column> Unsorter::fetch() {
  CalcServer& server = context_.server;
  Device& device = server.device;
  const Permutation slots{device.allocate(range_.count * sizeof(std::uint32_t)), range_.count};
  device.fill(slots.indices, pack({UINT32_MAX}, {Number::u32}), slots.count);
  device.launch_items(program_.at("find_slots")
                          .with(server.variables["id"].buffer, context_.particles(), range_.first,
                                range_.count, slots.indices),
                      context_.particles());
  const auto found = device.download<std::uint32_t>(slots.indices, slots.count);
  if (const auto gap = std::ranges::find(found, UINT32_MAX); gap != found.end()) {
    throw RunError(
        fmt::format("no particle has the id {}. Tools must leave 'id' with each of 0 to N - 1 once.",
                    range_.first + (gap - found.begin())));
  }
  std::vector<Column> columns;
  Buffer gathered;
  for (const Variable* field : fields_) {
    const size_t bytes = slots.count * field->type.bytes();
    device.reserve(gathered, bytes);
    server.particles.permute().gather(field->buffer, slots, field->type.bytes(), gathered);
    columns.push_back({field->name, field->type, device.download<std::byte>(gathered, bytes)});
  }
  return columns;
}

}  // namespace sphlume::aquagpusph
