#include "particles/id_order.hpp"

#include "core/files.hpp"

namespace sphlume {

IdOrder::IdOrder(Device& device)
    : device_(device),
      sort_(make_sort("radix", device, Number::u64)),
      scan_(device),
      program_(device.build(read_resource("kernels/select.cl"))) {}

Permutation IdOrder::of(const SetMask& mask, const Buffer& ids, const Buffer& sets, std::uint32_t count) {
  if (const auto known = known_.find(mask); known != known_.end()) return known->second;
  device_.reserve(work_, (count + 1) * sizeof(std::uint64_t));
  Permutation order{.count = count};
  if (mask == every_set) {
    order.indices = device_.allocate(count * sizeof(std::uint32_t));
    device_.copy(ids, work_, count * sizeof(std::uint64_t));
    sort_->run(work_, order.indices, count, std::nullopt);
  } else {
    const Buffer all = of(every_set, ids, sets, count).indices;
    const Buffer chosen = device_.upload(mask.bitmap());
    device_.launch_items(program_.at("mark_members").with(all, count, sets, chosen, work_), count);
    scan_.to_offsets(work_, count);
    order.count = device_.download<std::uint32_t>(work_, 1, count).front();
    order.indices = device_.allocate(order.count * sizeof(std::uint32_t));
    device_.launch_items(program_.at("keep_marked").with(all, count, work_, order.indices), count);
  }
  return known_[mask] = order;
}

}  // namespace sphlume
