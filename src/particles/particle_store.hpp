// The particles: how many there are, in what order, and who their neighbours are.
#pragma once

#include "core/state.hpp"
#include "domain/halo.hpp"
#include "particles/id_order.hpp"
#include "particles/scalar_block.hpp"
#include "particles/set_members.hpp"
#include "variables/sets.hpp"

namespace sphlume {

/// Slots [0, count()) hold this rank's particles, family by family, and its ghosts follow. Buffers have room
/// for `capacity`.
class ParticleStore {
 public:
  ParticleStore(Device& device, Variables& variables) : device_(device), variables_(variables) {
    search.has_ghosts = ranks().are_several();
  }

  Sets sets;
  /// The frame and the domain hold even if no tool needs neighbours.
  SearchSpec search;
  FamilyStarts starts;
  std::uint32_t capacity = 0;
  /// The part of the fluid that may leave the domain before the run fails.
  double max_loss = 0;
  /// Whether `replace_set` may be called, so that any family may gain particles.
  bool may_be_replaced = false;
  /// Places that a message names if its particle is there, each with its words.
  std::vector<std::pair<std::string, Bounds>> landmarks;

  [[nodiscard]] std::uint32_t count() const { return starts.end(); }
  [[nodiscard]] std::uint32_t count(Family family) const;
  [[nodiscard]] std::uint32_t count(FamilySpan span) const {
    return starts.at[span.end] - starts.at[span.first];
  }
  /// Of all ranks, as of the last global count. Every sort makes one.
  [[nodiscard]] std::uint64_t total() const { return totals_[0] + totals_[1] + totals_[2]; }
  [[nodiscard]] std::uint64_t total(Family family) const { return totals_[static_cast<size_t>(family)]; }
  void count_globally();
  /// The most that a rank has owned after any sort, over the mean.
  [[nodiscard]] double worst_imbalance() const { return worst_imbalance_; }
  /// So far, on all ranks: those that have left the domain, that tools have removed, and that tools have
  /// added.
  [[nodiscard]] std::uint64_t lost() const { return escaped_; }
  [[nodiscard]] std::uint64_t removed() const { return gone_ - escaped_; }
  [[nodiscard]] std::uint64_t emitted() const { return emitted_; }
  [[nodiscard]] size_t rebuilds() const { return rebuilds_; }

  /// Room for a value of this size for each particle, or for each of some families.
  Buffer allocate(size_t element_bytes, std::optional<FamilySpan> home = {}) const;
  /// The slot whose value is the first in a field's buffer.
  [[nodiscard]] std::uint32_t first_slot(const Variable& field) const { return first_slot(field, starts); }
  /// For whatever reads a state field without having declared that: a buffer with a value in every slot. It
  /// is the field's own, unless that has a home.
  [[nodiscard]] Buffer whole(const Variable& field) const { return whole(field, starts); }
  /// The k-th array of 16-byte records, which all sweeps share. It has room for each particle, or for
  /// each from the family `first` on.
  Buffer& records(size_t k, int first = 0);

  /// All ranks together add `how_many` particles to one set, with new ids and the fields `at_birth`. This one
  /// gets those of the `numbers` among them, and returns the first one's slot. They are not counted, and no
  /// tool sees them, until `update_neighbours`. Every buffer may be replaced.
  std::uint32_t add(size_t set, std::vector<std::uint64_t> numbers, std::uint64_t how_many);

  /// Makes sure that the lists hold every neighbour. If they might not, sorts the particles, drops those
  /// that have left, and makes new lists. Waits for the device.
  void update_neighbours(ScalarBlock& scalars);
  [[nodiscard]] const Neighbours& neighbours() const { return *neighbours_; }
  /// Null on one rank, and in a case that needs no neighbours.
  Halo* halo() { return halo_ ? &*halo_ : nullptr; }

  [[nodiscard]] Points for_search() const;

  /// The slots of these sets in the order of their ids. It is kept until the particles are next sorted.
  Permutation id_order(const SetMask& mask = every_set);
  /// The same for the slots of a family by their sets.
  const SetMembers& members(Family family);
  Permute& permute();

  /// Fails the run if a kernel has reported a particle that is out of all bounds. May wait for the device.
  void check_health(ScalarBlock& scalars) const;
  /// For messages: "particle ID at (X, Y)", and any landmark.
  [[nodiscard]] std::string describe(std::uint32_t slot) const;
  /// These two ask every rank.
  [[nodiscard]] std::optional<std::string> describe_id(std::uint64_t id) const;
  [[nodiscard]] std::optional<std::string> describe_fastest() const;

  /// On another kind of device, in another domain or on another number of ranks, loading sorts the particles
  /// and makes lists afresh.
  void serialize(const State& state, ScalarBlock& scalars);
  /// Before loading: the sets of the run that is resumed started with so many particles, which ids follow
  /// from.
  void adopt_first_counts(const std::vector<std::uint64_t>& counts);

  /// All that is stored of this rank's particles in one set: how many there are, and each field's bytes.
  struct SetCopy {
    size_t set = 0;
    size_t count = 0;
    std::map<int, Bytes> fields;
  };
  [[nodiscard]] SetCopy copy_set(size_t set) const;
  /// Removes the set's particles, and adds those of the copy with new ids.
  void replace_set(const SetCopy& copy, ScalarBlock& scalars);

 private:
  [[nodiscard]] std::vector<std::uint32_t> slots_in(size_t set) const;
  static std::uint32_t first_slot(const Variable& field, const FamilyStarts& slots);
  [[nodiscard]] Buffer whole(const Variable& field, const FamilyStarts& slots) const;
  /// The way back from `whole`.
  void take_home(Variable& field, const Buffer& all);
  void reorder(Variable& field, Permutation order, const FamilyStarts& former);
  void forget_orders();
  void make_room(std::uint64_t particles);
  [[nodiscard]] std::uint64_t first_count() const;
  void rebuild(const Drift& drift, ScalarBlock& scalars);
  /// Returns the end of the particles that it has dropped, which lie behind the ghosts.
  std::uint32_t sort_and_list();
  void account_for_losses(std::uint32_t dropped_end);
  [[nodiscard]] Drift drift_of_all(ScalarBlock& scalars) const;

  [[nodiscard]] const Ranks& ranks() const { return device_.ranks; }
  std::vector<Sample> draw_samples();
  /// Returns whether it has cut space anew.
  bool rebalance();
  void migrate();
  std::uint32_t add_ghosts();

  /// For each rank, the rows of a checkpoint that it has in each family.
  using Shares = std::vector<std::array<std::uint64_t, family_count>>;
  Shares serialize_shares(const State& state);
  bool serialize_rows(const State& state, const std::string& name, const Type& type, const Buffer& buffer,
                      const Shares& shares);
  void serialize_fields(const State& state, const Shares& shares, const FamilyStarts& filled);
  [[nodiscard]] std::uint64_t filled_id(std::uint64_t id) const;
  void serialize_positions(const State& state, const Shares& shares, const PositionFrame& stored);
  bool serialize_lists(const State& state, const Shares& shares, ScalarBlock& scalars);

  Device& device_;
  Variables& variables_;
  std::optional<Neighbours> neighbours_;
  std::optional<Permute> permute_;
  std::optional<IdOrder> id_order_;
  std::map<Family, SetMembers> members_;
  /// The bitmaps of the sets of fluids and of solids.
  Buffer fluid_sets_, solid_sets_;
  std::map<std::pair<size_t, std::optional<FamilySpan>>, Buffer> spares_;
  std::deque<Buffer> records_;

  std::optional<Router> router_;
  std::optional<FieldExchange> movers_;
  std::optional<Halo> halo_;
  std::vector<Region> regions_;
  std::array<std::uint64_t, family_count> totals_{};
  /// The fullest rank over the mean: now, when space was last cut, and at its worst.
  double imbalance_ = 1, first_imbalance_ = 1, worst_imbalance_ = 1;

  /// The counts of this set-up's own filling, once others have been adopted.
  std::vector<std::uint64_t> filled_counts_;
  std::uint32_t newborn_ = 0;
  bool has_births_ = false;  ///< on any rank, since the last sort
  std::uint64_t gone_ = 0;
  std::uint64_t escaped_ = 0;
  std::uint64_t emitted_ = 0;
  std::uint64_t emitted_fluid_ = 0;
  size_t rebuilds_ = 0;
  size_t checks_ = 0;  ///< of the lists, since they were made
};

}  // namespace sphlume
