// Cell binning: the order that puts particles into the cells of a grid, and where its columns then start.
#pragma once

#include "neighbours/grid.hpp"
#include "primitives/permute.hpp"
#include "primitives/sort.hpp"

namespace sphlume {

/// The first slot, or cluster, of each family, and then the end of the last. A uint4 to kernels.
struct alignas(16) FamilyStarts {
  std::array<std::uint32_t, family_count + 1> at{};

  [[nodiscard]] std::uint32_t end() const { return at.back(); }
  /// From the start of the first family that is chosen to the end of the last.
  template <class Choice>
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> span_of(Choice is_chosen) const {
    const FamilySpan span = FamilySpan::covering(is_chosen);
    return {at[span.first], at[span.end]};
  }
};

/// What a search needs of the particles.
struct Points {
  Buffer positions;
  Buffer sets;
  FamilyStarts starts;
  /// Behind the last family lie so many new ones, of any family. The bitmaps of the first two tell which.
  std::uint32_t newborn = 0;
  Buffer fluids, solids;
  /// And behind those so many ghosts.
  std::uint32_t ghosts = 0;
};

class CellGrid {
 public:
  CellGrid(Device& device, const SearchSpec& spec, int lanes);

  /// Family by family, and then the ghosts likewise. Those to be dropped come last. The `scratch` is
  /// enlarged as need be, and its first buffer ends with a uint for each particle: 1 if it starts a cluster.
  Permutation bin(const Points& points, std::array<Buffer, 2>& scratch);
  /// With these sets in place of the first two families. All others come last.
  Permutation bin(const Points& points, const SetMask& first, const SetMask& second);
  /// The end of the first family in that order. Waits for the device.
  std::uint32_t end_of_first();

  [[nodiscard]] const Grid& grid() const { return grid_; }
  /// No farther than it was at first.
  void set_reach(float reach) { grid_.reach = reach; }
  [[nodiscard]] const Buffer& bins() const { return bins_; }
  [[nodiscard]] const Buffer& column_starts() const { return column_starts_; }
  /// Adds the arguments that CELL_PARAMETERS in `formulas.cl` declares.
  void bind(Kernel& kernel, const Buffer& binned_positions) const;

 private:
  /// `make_keys` lacks only its last argument.
  Permutation sort(Kernel& make_keys, std::uint32_t count, std::array<Buffer, 2>& scratch);

  Device& device_;
  Grid grid_;
  std::uint32_t lanes_;
  Type key_;
  Program program_;
  std::unique_ptr<Sort> sort_;
  Buffer bins_, perm_, column_starts_;
};

}  // namespace sphlume
