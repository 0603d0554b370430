// Skins that follow the flow from place to place.
//
// Neighbours mostly move together, so only lists near a splash or an impact need the whole skin. Space is cut
// into patches as wide as the longest reach of a list, and each has its own share of the skin. A box round
// the moves in each bounds how far its particles have closed in on those of the patches next to it. Any that
// were further apart are covered by the drift of all particles, which has to stay within the whole skin.
#pragma once

#include "device/device.hpp"
#include "neighbours/grid.hpp"

namespace sphlume {

class SkinPatches {
 public:
  /// `program` has the kernels of `patches.cl`.
  SkinPatches(Device& device, const SearchSpec& spec, const Grid& grid, Program& program);

  /// Whether there are enough to be of use.
  [[nodiscard]] bool exist() const { return count() > 1; }
  /// Whether any has less than the whole skin.
  [[nodiscard]] bool are_in_use() const { return are_in_use_; }
  /// In quanta. All get the whole of it.
  void set_skin(double skin);

  /// Adds the lattice, and the boxes that `measure_drift` is to fill if they are `wanted`. After that
  /// launch, `check` or `fit` must follow.
  void bind_boxes(Kernel& kernel, bool wanted);
  void check(const Grid& grid, const Buffer& drift);
  /// Shares the skin out by how far each has closed in, where the most for any two particles is `closing`.
  void fit(const Grid& grid, double closing);
  /// Adds the lattice and the shares, for `reach_of`.
  void bind_shares(Kernel& kernel) const;

  /// A byte for each, or none if they are not in use. Any other number of them leaves all the whole skin.
  [[nodiscard]] std::vector<std::uint8_t> shares() const;
  void set_shares(const std::vector<std::uint8_t>& shares);

 private:
  struct Lattice {
    std::array<std::uint32_t, 3> first{}, side{1, 1, 1}, count{1, 1, 1};
    float least_reach = 0, skin = 0;
  };
  [[nodiscard]] size_t count() const {
    return size_t{lattice_.count[0]} * lattice_.count[1] * lattice_.count[2];
  }
  void launch(const Kernel& kernel);

  Device& device_;
  Program& program_;
  Lattice lattice_;
  bool are_in_use_ = false;
  Buffer shares_;
  /// Between steps the first are empty.
  std::array<Buffer, 2> boxes_;
};

}  // namespace sphlume
