// Ties the particles of a solid, which the fluid meets, to the nodes that carry its stress.
#pragma once

#include "geometry/interpolation.hpp"
#include "launch/kinship.hpp"

namespace sphlume {

/// Each particle has fixed weights for the nodes round the place where it started.
class Ties {
 public:
  /// Both servers have their particles where they were filled.
  Ties(CalcServer& level, size_t set);

  /// The particles' fields with the attribute `nodes` get the weighted mean of that field.
  void hand_down();
  /// Adds up the weighted values that the nodes' fields ask for by `particles`, on top of the coarser level's
  /// sums. The finest level then gives those of all ranks to the nodes.
  void collect();
  /// After the particles have been loaded.
  void forget() { particles_.sorts.reset(); }

 private:
  /// Either the set's particles or its nodes.
  struct Side {
    CalcServer& server;
    std::uint64_t first_id = 0;
    std::uint32_t count = 0;
    /// By id, and as they were after so many sorts.
    Buffer slots;
    std::optional<size_t> sorts;
    /// With a row for each of them.
    Buffer starts, columns, weights;
  };
  struct Product {
    const Variable& source;
    Buffer base, target;
  };

  void upload(const Weights& weights, Side& side) const;
  void find_slots(Side& side);
  void multiply(Side& to, Side& from, const std::vector<Product>& products);

  Device& device_;
  size_t set_;
  Side particles_, nodes_;
  Program program_;
  std::vector<Kinship::Transfer> down_, up_;
  /// For each of `up_`, on all but the finest level.
  std::vector<Buffer> sums_;
};

}  // namespace sphlume
