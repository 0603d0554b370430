// Neighbour lists.
//
// Sorted particles are cut into clusters: up to `lanes` neighbours in a column. A cluster has one list,
// of every particle within the support and a skin of any member. The lists stay complete until two
// particles may have closed in by the skin.
#pragma once

#include "neighbours/cells.hpp"
#include "neighbours/patches.hpp"
#include "primitives/scan.hpp"

namespace sphlume {

/// What `measure_drift` in `neighbours.cl` writes: the largest moves, in quanta, along and against each
/// direction (x, y, z) whose parts are -1, 0 or 1. Its place is x + 3 y + 9 z, from 1 to 13.
struct Drift {
  std::array<float, 16> ahead, back;

  [[nodiscard]] double longest_square() const { return ahead[0]; }
  [[nodiscard]] bool has_leavers() const { return back[0] != 0; }
  [[nodiscard]] bool has_outrun_a_patch() const { return ahead[14] != 0; }
  /// The most by which any two moves can differ.
  [[nodiscard]] double closing() const;
  void include(const Drift& other);
};

/// Buffers of positions need this many spare elements at their end.
inline constexpr size_t position_padding = 16;

class Neighbours {
 public:
  /// The lists of the clusters [first, end). One buffer may not be able to hold them all.
  struct Page {
    Buffer lists;
    std::uint32_t first = 0, end = 0;
  };

  /// The particles in a cluster on this device.
  static int lanes_for(const Device& device);
  /// Roughly what sorting and listing take, among particles that are evenly spaced.
  static double bytes_per_particle(const Device& device, const SearchSpec& spec);

  Neighbours(Device& device, const SearchSpec& spec);
  Neighbours(const Neighbours&) = delete;
  Neighbours& operator=(const Neighbours&) = delete;

  /// Raises the Drift at the start of `drift`, which must be zeroed whenever lists are made.
  void measure(const Points& particles, const Buffer& drift);
  [[nodiscard]] bool still_complete(const Drift& drift) const;
  /// Gives the next lists the skin that is cheapest after this drift in so many steps, up to that of the
  /// spec, and each patch its share. `count` is that of a mean rank's particles.
  void fit_skin(const Points& particles, const Drift& drift, size_t steps, std::uint32_t count);

  /// In metres.
  [[nodiscard]] double skin() const { return skin_ * spec_.frame.quantum; }
  void set_skin(double skin);
  [[nodiscard]] SkinPatches& patches() { return patches_; }
  /// Where the particles were when the lists were made.
  [[nodiscard]] const Buffer& listed_positions() const { return listed_positions_; }
  /// Two searches that agree in this, and in their skins, make the same lists of the same particles.
  [[nodiscard]] Numbers signature() const;

  struct Binned {
    /// In which the particles must be put before `make_lists`. Those to be dropped come last.
    Permutation order;
    /// In that order.
    FamilyStarts starts;
  };
  /// Overwrites `spare`, if that is large enough to be of use. Both wait for the device.
  Binned bin(const Points& particles, const Buffer& spare = {});
  void make_lists(const Points& sorted, std::uint32_t count);
  /// Where the ghosts of each family start, from the end of the particles on.
  [[nodiscard]] const FamilyStarts& ghost_starts() const { return ghost_starts_; }
  [[nodiscard]] const FamilyStarts& family_clusters() const { return family_clusters_; }
  [[nodiscard]] const Grid& grid() const { return cells_.grid(); }
  /// For each cluster, its first slot and its ListHeader.
  [[nodiscard]] const Buffer& cluster_starts() const { return cluster_starts_; }
  [[nodiscard]] const Buffer& headers() const { return headers_; }

  [[nodiscard]] const std::vector<Page>& pages() const { return pages_; }
  /// Adds the arguments that LIST_PARAMETERS and CELL_PARAMETERS in `formulas.cl` declare.
  void bind_lists(Kernel& kernel, const Page& page) const;
  /// For each cluster, whether its list has a ghost.
  [[nodiscard]] const Buffer& at_border() const { return at_border_; }
  void bind_cells(Kernel& kernel) const { cells_.bind(kernel, listed_positions_); }

 private:
  void queue_measurement(const Points& particles, const Buffer& drift, bool has_boxes, bool is_by_now);
  void lay_out_pages();
  void queue_lists(const Points& sorted);
  /// Returns whether the lists that were queued had enough room. If not, it makes more.
  bool check_room();

  Device& device_;
  CellGrid cells_;
  SearchSpec spec_;
  double skin_;  ///< in quanta
  size_t position_bytes_;
  Program program_;
  SkinPatches patches_;

  Scan scan_;
  Buffer cluster_starts_, headers_, counts_, listed_positions_, at_border_, idleness_;
  FamilyStarts family_clusters_, ghost_starts_;
  /// The entries that a list has room for while it is being made.
  std::uint32_t longest_ = 64;
  std::vector<Page> pages_;
};

}  // namespace sphlume
