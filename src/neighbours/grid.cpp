#include "neighbours/grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/files.hpp"

namespace sphlume {

/// Half the frame. A longer reach is served by one cell that holds everything.
constexpr double farthest = 0x1p30;

std::string grid_source(const SearchSpec& spec) {
  const auto& period = spec.frame.period;
  return fmt::format("#define PERIODIC {}\n#define GHOSTS {:d}\n{}",
                     (period[0] > 0 ? 1 : 0) + (period[1] > 0 ? 2 : 0) + (period[2] > 0 ? 4 : 0),
                     spec.has_ghosts, read_resource("kernels/grid.cl"));
}

Grid::Grid(const SearchSpec& spec, int lanes)
    : period(spec.frame.period),
      period_start(spec.frame.period_start),
      groups(spec.has_ghosts ? 2 * family_count : family_count) {
  const PositionFrame& frame = spec.frame;
  for (int axis = 0; axis < spec.dims; ++axis) {
    const bool repeats = frame.period[axis] > 0;
    low[axis] = repeats ? frame.period_start[axis] : frame.encode(spec.extent.min[axis], axis);
    high[axis] = repeats ? low[axis] + frame.period[axis] - 1 : frame.encode(spec.extent.max[axis], axis);
    keep_low[axis] = repeats ? low[axis] : frame.encode(spec.domain.min[axis], axis);
    keep_high[axis] = repeats ? high[axis] : frame.encode(spec.domain.max[axis], axis);
  }
  const auto span = [&](int axis) { return static_cast<std::uint32_t>(high[axis] - low[axis]); };

  const double spacing = std::min(spec.spacing / frame.quantum, farthest / 8);
  const double edge = spacing * std::pow(lanes, 1.0 / spec.dims);
  // The table of columns is the only thing that grows with empty space. In a huge domain they widen.
  constexpr double most_columns = 1 << 22;
  const double cross_section = spec.dims == 2 ? span(1) : 1.0 * span(1) * span(2);
  width = static_cast<std::uint32_t>(
      std::ceil(std::max(edge, std::pow(cross_section / most_columns, 1.0 / (spec.dims - 1)))));
  bin = static_cast<std::uint32_t>(std::ceil(spacing / 2));
  cluster_bins = static_cast<std::uint32_t>(2 * edge / bin);
  reach = reach_of(spec, spec.skin, width);
  for (int axis = 0; axis < spec.dims; ++axis) {
    // In a short period, the searches round two images could meet. Such an axis is one cell.
    const bool is_short =
        frame.period[axis] > 0 && frame.period[axis] < 3.0 * reach + 2.0 * width + 2.0 * bin + 4;
    if (is_short || reach >= farthest) {
      high[axis] = low[axis];
    } else {
      images[axis] = frame.period[axis];
    }
  }
  columns_y = span(1) / width + 1;
  columns_z = span(2) / width + 1;
  bin_bits = std::bit_width(span(0) / bin);
  for (int a = 0; a < family_count; ++a) {
    for (int b = 0; b < family_count; ++b)
      wanted |= static_cast<unsigned>(spec.wanted[a][b]) << (family_count * a + b);
  }
}

float Grid::reach_of(const SearchSpec& spec, double skin, std::uint32_t width) {
  // The margins cover the rounding of squared distances, which are measured from a cluster's first member.
  return static_cast<float>(
      std::hypot(std::min(1.0001 * (spec.support + skin) / spec.frame.quantum, farthest), 0.004 * width));
}

double skin_within_periods(SearchSpec spec, int lanes) {
  const double most = spec.skin;
  const auto images_with = [&](double skin) {
    spec.skin = skin;
    return Grid(spec, lanes).images;
  };
  // With less, lists would have to be renewed in every step of a quick flow.
  const double least = std::min(most, 0.1 * spec.support);
  double skin = most;
  while (images_with(skin) != images_with(least)) skin = std::max(0.95 * skin, least);
  return skin;
}

std::array<bool, 3> Grid::local_axes(const SearchSpec& spec) const {
  const double extent = std::max(1.0 * width, (cluster_bins + 1.0) * bin);
  std::array<bool, 3> axes{};
  for (int axis = 0; axis < spec.dims; ++axis)
    axes[axis] = high[axis] > low[axis] &&
                 (spec.frame.period[axis] == 0 || spec.frame.period[axis] > 2 * (reach + extent));
  return axes;
}

int Grid::key_bits() const { return static_cast<int>(bin_bits + std::bit_width(columns())); }

}  // namespace sphlume
