// Finds the particles that are in, or near, the regions of other ranks.
#pragma once

#include "domain/regions.hpp"
#include "neighbours/cells.hpp"
#include "primitives/scan.hpp"

namespace sphlume {

/// The slots of particles that go to other ranks, or that come from them: family by family, and within a
/// family rank by rank.
struct Route {
  Buffer slots;
  /// Where each (family, rank) starts among them, and the end of the last.
  std::vector<std::uint32_t> starts{0};

  [[nodiscard]] std::uint32_t count() const { return starts.back(); }
  [[nodiscard]] std::uint32_t start(int family, int rank) const {
    return starts[family * (starts.size() / family_count) + rank];
  }
  /// The route by which the others' particles arrive, with no slots yet.
  [[nodiscard]] Route answer(const Ranks& ranks) const;
};

class Router {
 public:
  Router(Device& device, const SearchSpec& spec);

  void set_regions(const std::vector<Region>& regions);
  /// To every other rank whose region is within `reach` quanta, in the order of their slots, and only for the
  /// families that have their bit set. None goes that is to be dropped. Waits for the device.
  void find(const Points& points, const Grid& grid, float reach, std::uint32_t families, Route& route);

 private:
  Device& device_;
  Program program_;
  Scan scan_;
  std::unique_ptr<Sort> sort_;
  Permute permute_;
  Buffer regions_, offsets_, keys_, unsorted_, perm_, starts_;
};

}  // namespace sphlume
