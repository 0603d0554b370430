// Weights by which values at scattered nodes give one at any point near them.
#pragma once

#include "geometry/point_tree.hpp"

namespace sphlume {

/// A sparse matrix, row by row.
struct Weights {
  /// Where each row's entries start, and then their end.
  std::vector<std::uint32_t> starts{0};
  std::vector<std::uint32_t> columns;
  std::vector<double> values;

  [[nodiscard]] size_t rows() const { return starts.size() - 1; }
  [[nodiscard]] Weights transposed(size_t column_count) const;
};

/// A row for each point and a column for each node, by moving least squares (Lancaster and Salkauskas 1981).
/// They are exact for a linear field, so their transpose passes on a force with its moment. The radius grows
/// from `least_radius` until the nodes within it spread in all directions. A row is empty if they never do.
Weights linear_weights(const std::vector<Point>& points, const std::vector<Point>& nodes, int dims,
                       double least_radius);

}  // namespace sphlume
