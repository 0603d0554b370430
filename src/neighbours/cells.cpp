#include "neighbours/cells.hpp"

#include "core/files.hpp"

namespace sphlume {

CellGrid::CellGrid(Device& device, const SearchSpec& spec, int lanes)
    : device_(device),
      grid_(spec, lanes),
      program_(device.build(grid_source({.has_ghosts = spec.has_ghosts}) + read_resource("kernels/cells.cl"),
                            case_defines(spec.dims, spec.frame.is_double))),
      sort_(make_sort(spec.binning, device, Number::u64)),
      column_starts_(device.allocate((grid_.columns() + 1) * sizeof(std::uint32_t))) {}

Permutation CellGrid::bin(const Points& points) {
  return sort(program_.at("keys_by_family")
                  .with(grid_, points.positions, points.sets, points.starts, points.newborn, points.ghosts,
                        points.fluids, points.solids),
              points.starts.end() + points.newborn + points.ghosts, points);
}

Permutation CellGrid::bin(const Points& points, const SetMask& first, const SetMask& second) {
  const std::uint32_t count = points.starts.end();
  const std::array chosen{device_.upload(first.bitmap()), device_.upload(second.bitmap())};
  return sort(
      program_.at("keys_by_sets").with(grid_, points.positions, points.sets, count, chosen[0], chosen[1]),
      count, points);
}

Permutation CellGrid::sort(Kernel& make_keys, std::uint32_t count, const Points& points) {
  device_.reserve(keys_, count * sizeof(std::uint64_t));
  device_.reserve(perm_, count * sizeof(std::uint32_t));
  make_keys.add(keys_);
  device_.launch_items(make_keys, count);
  sort_->run(keys_, perm_, count, grid_.key_bits(), {points.scratch[0], points.scratch[1]});
  device_.launch_items(program_.at("find_columns").with(grid_, keys_, count, column_starts_),
                       grid_.columns());
  return {perm_, count};
}

std::uint32_t CellGrid::end_of_first() {
  return device_.download<std::uint32_t>(column_starts_, 1, grid_.columns() / grid_.groups).front();
}

void CellGrid::bind(Kernel& kernel, const Buffer& binned_positions) const {
  kernel.add(grid_);
  kernel.add(keys_);
  kernel.add(column_starts_);
  kernel.add(binned_positions);
}

}  // namespace sphlume
