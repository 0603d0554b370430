#include "geometry/interpolation.hpp"

#include <algorithm>
#include <numeric>

#include "core/parallel.hpp"

namespace sphlume {
namespace {

using WeightRow = std::vector<std::pair<std::uint32_t, double>>;

/// Makes the weights of these nodes exact for a linear field, unless they lie nearly in one plane.
bool fit_to_point(WeightRow& row, const Point& point, const std::vector<Point>& nodes, int dims,
                  double radius) {
  double total = 0;
  for (const auto& [node, weight] : row) total += weight;
  Point mean{};
  for (const auto& [node, weight] : row) mean = along(mean, between(point, nodes[node]), weight / total);
  const auto offset = [&](std::uint32_t node) {
    return scaled(between(mean, between(point, nodes[node])), 1 / radius);
  };
  std::array<Point, 3> spread{};
  for (const auto& [node, weight] : row) {
    for (int axis = 0; axis < dims; ++axis)
      spread[axis] = along(spread[axis], offset(node), offset(node)[axis] * weight / total);
  }
  if (dims == 2) spread[2][2] = 1;
  const double determinant = dot(spread[0], cross(spread[1], spread[2]));
  // The farther the point is from the nodes' middle, the better they have to fix a slope.
  const double least_spread = 0.005 + 0.1 * dot(mean, mean) / (radius * radius);
  if (row.empty() || !(determinant > std::pow(least_spread, dims))) return false;
  Point slope{};
  for (int axis = 0; axis < 3; ++axis)
    slope[axis] = -dot(cross(spread[(axis + 1) % 3], spread[(axis + 2) % 3]), mean) / (radius * determinant);
  for (auto& [node, weight] : row) weight *= (1 + dot(slope, offset(node))) / total;
  return true;
}

}  // namespace

Weights Weights::transposed(size_t column_count) const {
  Weights other{std::vector<std::uint32_t>(column_count + 1), columns, values};
  for (const std::uint32_t column : columns) ++other.starts[column + 1];
  std::partial_sum(other.starts.begin(), other.starts.end(), other.starts.begin());
  std::vector<std::uint32_t> next = other.starts;
  for (std::uint32_t row = 0; row < rows(); ++row) {
    for (std::uint32_t k = starts[row]; k < starts[row + 1]; ++k) {
      other.columns[next[columns[k]]] = row;
      other.values[next[columns[k]]++] = values[k];
    }
  }
  return other;
}

Weights linear_weights(const std::vector<Point>& points, const std::vector<Point>& nodes, int dims,
                       double least_radius) {
  std::vector<std::uint32_t> all(nodes.size());
  std::iota(all.begin(), all.end(), 0);
  const PointTree tree(nodes, all);
  std::vector<WeightRow> rows(points.size());
  const auto find_row = [&](const Point& point, WeightRow& row) {
    constexpr int most_tries = 30;
    for (int tries = 0; tries < most_tries; ++tries) {
      const double radius = least_radius * std::pow(1.2, tries);
      row.clear();
      tree.for_each_near(point, point, radius, [&](std::uint32_t node, double /*fraction*/) {
        const double nearness = 1 - std::pow(norm(between(point, nodes[node])) / radius, 2);
        if (nearness > 0) row.emplace_back(node, std::pow(nearness, 3));
      });
      std::ranges::sort(row);
      if (fit_to_point(row, point, nodes, dims, radius)) return;
    }
    row.clear();
  };
  share_out(points.size(), [&](size_t begin, size_t end) {
    for (size_t k = begin; k < end; ++k) find_row(points[k], rows[k]);
  });
  Weights weights;
  for (const WeightRow& row : rows) {
    for (const auto& [node, weight] : row) {
      weights.columns.push_back(node);
      weights.values.push_back(weight);
    }
    weights.starts.push_back(weights.columns.size());
  }
  return weights;
}

}  // namespace sphlume
