// The domain decomposition: which rank owns which particle, and which others have it as a ghost.
#pragma once

#include "core/state.hpp"
#include "domain/halo.hpp"
#include "particles/slots.hpp"

namespace sphlume {

class Decomposition {
 public:
  explicit Decomposition(ParticleSlots& slots)
      : halo(slots.device, slots.variables, slots.sets),
        slots_(slots),
        router_(slots.device, slots.search),
        movers_(slots.device, slots.variables) {}

  Halo halo;

  /// Before a sort: cuts space anew if the ranks are uneven, and sends each particle to its owner.
  void migrate(const Grid& grid);
  /// Then puts the ghosts behind the particles, and returns their number.
  std::uint32_t add_ghosts(const Grid& grid);
  /// After the sort: how uneven it has left the ranks.
  void measure_balance();
  /// The most that a rank has owned after any sort, over the mean.
  [[nodiscard]] double worst_imbalance() const { return worst_imbalance_; }

  void serialize(const State& state);
  /// The next migration then cuts space anew.
  void forget_regions() { regions_.clear(); }

 private:
  std::vector<Sample> draw_samples();
  void rebalance(const Grid& grid);

  ParticleSlots& slots_;
  Router router_;
  FieldExchange movers_;
  std::vector<Region> regions_;
  /// The fullest rank over the mean: now, when space was last cut, and at its worst.
  double imbalance_ = 1, first_imbalance_ = 1, worst_imbalance_ = 1;
  bool is_cut_anew_ = false;
};

}  // namespace sphlume
