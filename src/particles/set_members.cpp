#include "particles/set_members.hpp"

#include <bit>
#include <utility>

#include "core/files.hpp"
#include "neighbours/grid.hpp"

namespace sphlume {

SetMembers::SetMembers(Device& device)
    : device_(device),
      sort_(make_sort("radix", device, Number::u32)),
      program_(device.build(grid_source({}) + read_resource("kernels/members.cl"), case_defines(3, false))) {}

void SetMembers::update(const Buffer& sets, std::uint32_t set_count, std::uint32_t first, std::uint32_t end) {
  if (std::exchange(is_current_, true)) return;
  first_ = first;
  const std::uint32_t count = end - first;
  device_.make_room(keys_, count * sizeof(std::uint32_t));
  device_.make_room(slots_, count * sizeof(std::uint32_t));
  device_.reserve(starts_, (set_count + 1) * sizeof(std::uint32_t));
  device_.launch_items(program_.at("keys_of_sets").with(sets, first, count, set_count, keys_), count);
  sort_->run(keys_, slots_, count, static_cast<int>(std::bit_width(set_count)));
  device_.launch_items(program_.at("find_sets").with(keys_, count, set_count, starts_), set_count + 1);
}

void SetMembers::bind(Kernel& kernel) const {
  kernel.add(slots_);
  kernel.add(starts_);
  kernel.add(first_);
}

}  // namespace sphlume
