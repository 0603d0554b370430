// The domain decomposition: which rank owns which particle, and which others have it as a ghost.
#pragma once

#include "core/state.hpp"
#include "domain/halo.hpp"
#include "domain/workload.hpp"
#include "particles/slots.hpp"

namespace sphlume {

/// The most that a rank has, over the mean.
struct Imbalance {
  double work = 1, particles = 1;
};

class Decomposition {
 public:
  explicit Decomposition(ParticleSlots& slots)
      : halo(slots.device, slots.variables, slots.sets),
        slots_(slots),
        router_(slots.device, slots.search),
        workload_(slots.device, slots.search),
        movers_(slots.device, slots.variables) {}

  Halo halo;

  /// Before a sort: cuts space anew if the work is uneven, and sends each particle to its owner.
  void migrate(const Neighbours& neighbours);
  /// Then puts the ghosts behind the particles, and returns their number.
  std::uint32_t add_ghosts(const Grid& grid);
  /// After the sort: how uneven it has left the ranks.
  void measure_balance(const Neighbours& neighbours);
  /// The first cut has no lists to count work in. If it turns out uneven, another should follow at once.
  [[nodiscard]] bool is_provisional() const { return early_cuts_left_ > 0; }
  /// After any sort that steps have followed.
  [[nodiscard]] const Imbalance& worst_imbalance() const { return worst_; }

  void serialize(const State& state);
  /// The next migration then cuts space anew.
  void forget_regions() { regions_.clear(); }

 private:
  std::vector<Sample> draw_samples(const Neighbours& neighbours);
  void rebalance(const Neighbours& neighbours);

  ParticleSlots& slots_;
  Router router_;
  Workload workload_;
  FieldExchange movers_;
  std::vector<Region> regions_;
  /// The busiest rank's work over the mean: now, and when space was last cut.
  double imbalance_ = 1, first_imbalance_ = 1;
  Imbalance worst_;
  bool is_cut_anew_ = false;
  int early_cuts_left_ = 0;
};

}  // namespace sphlume
