#include "primitives/reduction.hpp"

namespace sphlume {

Reduction::Reduction(Device& device, const Combination& how)
    : device_(device),
      item_bytes_(how.type.bytes()),
      alignment_(std::max<size_t>(
          how.type.rank == TensorRank::matrix ? item_bytes_ / how.type.dims : item_bytes_, 4)),
      program_(how.build(device, "kernels/reduce.cl")),
      null_(device.upload(pack(how.null, how.type))) {}

void Reduction::run(const Input& in, const Buffer& out, std::uint32_t offset) {
  auto groups = static_cast<std::uint32_t>(device_.groups_for(in.count));
  // A partial result is an item and a flag, padded to the item's alignment.
  device_.reserve(partials_, size_t{groups} * (item_bytes_ + 64));
  device_.launch(program_.at("reduce_items").with(in.values, in.count, in.sets, in.chosen, partials_),
                 groups);
  if (in.is_spread && device_.ranks.are_several()) {
    const size_t size = std::max(item_bytes_, alignment_) + alignment_;
    const Bytes all = device_.ranks.join(device_.download<std::byte>(partials_, groups * size));
    device_.reserve(partials_, all.size());
    device_.write(partials_, all);
    groups = all.size() / size;
  }
  device_.launch(program_.at("reduce_partials").with(partials_, groups, null_, out, offset), 1);
}

}  // namespace sphlume
