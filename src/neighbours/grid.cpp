#include "neighbours/grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace sphlume {

Grid::Grid(const SearchSpec& spec, int lanes) {
  for (int axis = 0; axis < spec.dims; ++axis) {
    low[axis] = spec.frame.encode(spec.extent.min[axis], axis);
    high[axis] = spec.frame.encode(spec.extent.max[axis], axis);
    keep_low[axis] = spec.frame.encode(spec.domain.min[axis], axis);
    keep_high[axis] = spec.frame.encode(spec.domain.max[axis], axis);
  }
  const auto span = [&](int axis) { return static_cast<std::uint32_t>(high[axis] - low[axis]); };
  const double spacing = spec.spacing / spec.frame.quantum;
  const double edge = spacing * std::pow(lanes, 1.0 / spec.dims);
  // The table of columns is the only thing that grows with empty space. In a huge domain they widen.
  constexpr double most_columns = 1 << 22;
  const double cross_section = spec.dims == 2 ? span(1) : 1.0 * span(1) * span(2);
  width = static_cast<std::uint32_t>(
      std::ceil(std::max(edge, std::pow(cross_section / most_columns, 1.0 / (spec.dims - 1)))));
  bin = static_cast<std::uint32_t>(std::ceil(spacing / 2));
  columns_y = span(1) / width + 1;
  columns_z = span(2) / width + 1;
  bin_bits = std::bit_width(span(0) / bin);
  cluster_bins = static_cast<std::uint32_t>(2 * edge / bin);
  for (int a = 0; a < family_count; ++a) {
    for (int b = 0; b < family_count; ++b)
      wanted |= static_cast<unsigned>(spec.wanted[a][b]) << (family_count * a + b);
  }
  // The margins cover the rounding of squared distances, which are measured from a cluster's first member.
  reach =
      static_cast<float>(std::hypot(1.0001 * (spec.support + spec.skin) / spec.frame.quantum, 0.004 * width));
}

int Grid::key_bits() const { return static_cast<int>(bin_bits + std::bit_width(columns())); }

}  // namespace sphlume
