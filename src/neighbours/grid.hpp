// The geometry of the cells, as `grid.cl` takes it.
#pragma once

#include "core/types.hpp"

namespace sphlume {

/// What a neighbour search is for.
struct SearchSpec {
  int dims = 3;
  PositionFrame frame;
  Bounds extent;  ///< holds every particle that is expected; others are still found, more slowly
  Bounds domain;  ///< fluid outside it is dropped
  Bounds filled;  ///< round the particles at the start
  double spacing = 0;
  double support = 0;             ///< if infinite, every particle is a neighbour of every other
  double skin = 0;                ///< lists reach this far past the support
  std::string binning = "radix";  ///< the algorithm that sorts particles into their cells
  /// What the sweeps of a step take for a pair of particles of fluid, in operations of their formulas.
  double pair_operations = 0;
  /// How many patches may have skins of their own.
  size_t most_patches = 0;
  /// wanted[a][b]: some tool visits the neighbours of family b around the particles of family a.
  std::array<std::array<bool, family_count>, family_count> wanted{};
  /// idle[b]: the sets that need no neighbours of family b, though others of their family do.
  std::array<SetMask, family_count> idle{};
  /// Whether other ranks own some of the particles, and the families that any tool has for neighbours, as
  /// bits.
  bool has_ghosts = false;
  std::uint32_t visited = 0;
};

/// The text of `grid.cl`, with what it needs of the search before it.
std::string grid_source(const SearchSpec& spec);

/// See `grid.cl` for the members.
struct Grid {
  std::array<std::int32_t, 3> low{}, high{}, keep_low{}, keep_high{}, images{}, period{}, period_start{};
  std::uint32_t width = 0, bin = 0;
  std::uint32_t columns_y = 0, columns_z = 0;
  std::uint32_t bin_bits = 0;
  std::uint32_t cluster_bins = 0;
  std::uint32_t wanted = 0;
  float reach = 0;
  std::uint32_t groups = 0;

  /// Columns as wide as a square or cube of `lanes` particles, so that clusters come out compact.
  Grid(const SearchSpec& spec, int lanes);

  [[nodiscard]] std::uint32_t columns() const { return groups * columns_y * columns_z; }
  [[nodiscard]] int key_bits() const;
  /// The axes along which the nearest images of a cluster's neighbours are the same for all its members.
  [[nodiscard]] std::array<bool, 3> local_axes(const SearchSpec& spec) const;

  static float reach_of(const SearchSpec& spec, double skin, std::uint32_t width);
};

/// The spec's skin; or a thinner one, if that lets a periodic axis have cells. Without those a list holds all
/// that lies along the axis.
double skin_within_periods(SearchSpec spec, int lanes);

}  // namespace sphlume
