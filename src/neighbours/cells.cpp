#include "neighbours/cells.hpp"

#include "core/files.hpp"

namespace sphlume {

CellGrid::CellGrid(Device& device, const SearchSpec& spec, int lanes)
    : device_(device),
      grid_(spec, lanes),
      lanes_(lanes),
      key_{grid_.key_bits() > 32 ? Number::u64 : Number::u32},
      program_(device.build("#define KEY " + key_.name() + "\n" +
                                grid_source({.has_ghosts = spec.has_ghosts}) +
                                read_resource("kernels/cells.cl"),
                            case_defines(spec.dims, spec.frame.is_double))),
      sort_(make_sort(spec.binning, device, key_.number)),
      column_starts_(device.allocate((grid_.columns() + 1) * sizeof(std::uint32_t))) {}

Permutation CellGrid::bin(const Points& points, std::array<Buffer, 2>& scratch) {
  return sort(program_.at("keys_by_family")
                  .with(grid_, points.positions, points.sets, points.starts, points.newborn, points.ghosts,
                        points.fluids, points.solids),
              points.starts.end() + points.newborn + points.ghosts, scratch);
}

Permutation CellGrid::bin(const Points& points, const SetMask& first, const SetMask& second) {
  const std::uint32_t count = points.starts.end();
  const std::array chosen{device_.upload(first.bitmap()), device_.upload(second.bitmap())};
  std::array<Buffer, 2> scratch;
  return sort(
      program_.at("keys_by_sets").with(grid_, points.positions, points.sets, count, chosen[0], chosen[1]),
      count, scratch);
}

Permutation CellGrid::sort(Kernel& make_keys, std::uint32_t count, std::array<Buffer, 2>& scratch) {
  auto& [spare, keys] = scratch;
  for (Buffer& each : scratch) device_.reserve(each, (count + size_t{1}) * key_.bytes());
  for (Buffer* each : {&bins_, &perm_}) device_.reserve(*each, count * sizeof(std::uint32_t));
  make_keys.add(keys);
  device_.launch_items(make_keys, count);
  sort_->run(keys, perm_, count, grid_.key_bits(), {spare, bins_});
  device_.launch_items(program_.at("find_columns").with(grid_, keys, count, column_starts_), grid_.columns());
  device_.launch_items(
      program_.at("mark_clusters").with(grid_, keys, column_starts_, count, lanes_, bins_, spare), count);
  return {perm_, count};
}

std::uint32_t CellGrid::end_of_first() {
  return device_.download<std::uint32_t>(column_starts_, 1, grid_.columns() / grid_.groups).front();
}

void CellGrid::bind(Kernel& kernel, const Buffer& binned_positions) const {
  kernel.add(grid_);
  kernel.add(bins_);
  kernel.add(column_starts_);
  kernel.add(binned_positions);
}

}  // namespace sphlume
