#include "neighbours/patches.hpp"

#include <algorithm>
#include <cmath>

namespace sphlume {

SkinPatches::SkinPatches(Device& device, const SearchSpec& spec, const Grid& grid, Program& program)
    : device_(device), program_(program) {
  if (spec.most_patches <= 1 || !std::isfinite(spec.support)) return;
  lattice_.least_reach = Grid::reach_of(spec, 0, grid.width);
  // They are made of whole columns, so that particles in a row of slots seldom change patches.
  const double width = grid.width;
  double side = std::ceil(Grid::reach_of(spec, spec.skin, grid.width) / width) * width;
  do {
    for (int axis = 0; axis < spec.dims; ++axis) {
      const auto offset = [&](double place) {
        return 1.0 * std::clamp(spec.frame.encode(place, axis), grid.low[axis], grid.high[axis]) -
               grid.low[axis];
      };
      const bool repeats = grid.period[axis] > 0;
      const double first = repeats ? 0 : std::floor(offset(spec.filled.min[axis]) / width) * width;
      const double end = repeats ? 1.0 * grid.high[axis] - grid.low[axis] : offset(spec.filled.max[axis]);
      lattice_.first[axis] = static_cast<std::uint32_t>(first);
      lattice_.side[axis] = static_cast<std::uint32_t>(std::min<double>(side, UINT32_MAX));
      lattice_.count[axis] = static_cast<std::uint32_t>(std::max((end - first) / side, 1.0));
    }
    side += width;
  } while (count() > spec.most_patches);
}

void SkinPatches::set_skin(double skin) {
  lattice_.skin = static_cast<float>(skin);
  are_in_use_ = false;
}

void SkinPatches::bind_boxes(Kernel& kernel, bool wanted) {
  constexpr size_t box_bytes = 8 * sizeof(std::uint32_t);
  if (wanted && boxes_[0].bytes() == 0) {
    for (Buffer& each : boxes_) each = device_.allocate(count() * box_bytes);
    device_.zero(boxes_[0], boxes_[0].bytes());
  }
  kernel.add(lattice_);
  kernel.add(wanted ? boxes_[0] : Buffer());
}

void SkinPatches::launch(const Kernel& kernel) {
  device_.launch_items(kernel, count());
  std::swap(boxes_[0], boxes_[1]);
}

void SkinPatches::check(const Grid& grid, const Buffer& drift) {
  launch(program_.at("check_patches").with(grid, lattice_, boxes_[0], boxes_[1], shares_, drift));
}

void SkinPatches::fit(const Grid& grid, double closing) {
  // One patch that speeds up past its skin has all lists renewed, so each gets some to spare.
  constexpr float least_share = 0.06F;
  constexpr double spare = 1.05;
  device_.reserve(shares_, count());
  launch(program_.at("fit_patches")
             .with(grid, lattice_, boxes_[0], boxes_[1], shares_, least_share,
                   static_cast<float>(spare / closing)));
  are_in_use_ = true;
}

void SkinPatches::bind_shares(Kernel& kernel) const {
  kernel.add(lattice_);
  kernel.add(are_in_use_ ? shares_ : Buffer());
}

std::vector<std::uint8_t> SkinPatches::shares() const {
  return device_.download<std::uint8_t>(shares_, are_in_use_ ? count() : 0);
}

void SkinPatches::set_shares(const std::vector<std::uint8_t>& shares) {
  are_in_use_ = exist() && shares.size() == count();
  if (are_in_use_) shares_ = device_.upload(shares);
}

}  // namespace sphlume
