// The particles: how many there are, in what order, and who their neighbours are.
#pragma once

#include "particles/decomposition.hpp"
#include "particles/id_order.hpp"
#include "particles/scalar_block.hpp"
#include "particles/set_members.hpp"
#include "primitives/row_copy.hpp"

namespace sphlume {

class ParticleStore : public ParticleSlots {
 public:
  using ParticleSlots::ParticleSlots;

  /// The part of the fluid that may leave the domain before the run fails.
  double max_loss = 0;
  /// Whether `replace_set` may be called, so that any family may gain particles.
  bool may_be_replaced = false;
  /// Places that a message names if its particle is there, each with its words.
  std::vector<std::pair<std::string, Bounds>> landmarks;

  /// Of all ranks, as of the last global count. Every sort makes one.
  [[nodiscard]] std::uint64_t total() const { return totals_[0] + totals_[1] + totals_[2]; }
  [[nodiscard]] std::uint64_t total(Family family) const { return totals_[static_cast<size_t>(family)]; }
  void count_globally();
  [[nodiscard]] Imbalance worst_imbalance() const {
    return decomposition_ ? decomposition_->worst_imbalance() : Imbalance();
  }
  /// So far, on all ranks: those that have left the domain, that tools have removed, and that tools have
  /// added.
  [[nodiscard]] std::uint64_t lost() const { return escaped_; }
  [[nodiscard]] std::uint64_t removed() const { return gone_ - escaped_; }
  [[nodiscard]] std::uint64_t emitted() const { return emitted_; }
  [[nodiscard]] size_t rebuilds() const { return rebuilds_; }

  /// All ranks together add `how_many` particles to one set, with new ids and the fields `at_birth`. This one
  /// gets those of the `numbers` among them, and returns the first one's slot. They are not counted, and no
  /// tool sees them, until `update_neighbours`. Every buffer may be replaced.
  std::uint32_t add(size_t set, std::vector<std::uint64_t> numbers, std::uint64_t how_many);

  /// Gives so many that have just been added these fields from the particles in the slots `sources`.
  void copy_fields(const std::vector<int>& fields, ParticleStore& from, const Buffer& sources,
                   std::uint32_t first, std::uint32_t count);

  /// Makes sure that the lists hold every neighbour. If they might not, sorts the particles, drops those
  /// that have left, and makes new lists. Waits for the device.
  void update_neighbours(ScalarBlock& scalars);
  [[nodiscard]] const Neighbours& neighbours() const { return *neighbours_; }
  /// Null on one rank, and in a case that needs no neighbours.
  Halo* halo() { return decomposition_ ? &decomposition_->halo : nullptr; }

  /// The slots of these sets in the order of their ids. It is kept until the particles are next sorted.
  Permutation id_order(const SetMask& mask = every_set);
  /// The same for the slots of a family by their sets.
  const SetMembers& members(Family family);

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

  /// Waits for the device.
  [[nodiscard]] std::vector<std::uint32_t> slots_in(size_t set) const;

 private:
  RowCopy& row_copy();
  void forget_orders();
  [[nodiscard]] std::uint64_t first_count() const;
  void rebuild(const Drift& drift, ScalarBlock& scalars);
  /// Returns the end of the particles that it has dropped, which lie behind the ghosts.
  std::uint32_t sort_and_list();
  void account_for_losses(std::uint32_t dropped_end);
  [[nodiscard]] Drift drift_of_all(ScalarBlock& scalars) const;

  /// For each rank, the rows of a checkpoint that it has in each family.
  using Shares = std::vector<std::array<std::uint64_t, family_count>>;
  Shares serialize_shares(const State& state);
  bool serialize_rows(const State& state, const std::string& name, const Type& type, const Buffer& buffer,
                      const Shares& shares);
  void serialize_fields(const State& state, const Shares& shares, const FamilyStarts& filled);
  [[nodiscard]] std::uint64_t filled_id(std::uint64_t id) const;
  void serialize_positions(const State& state, const Shares& shares, const PositionFrame& stored);
  bool serialize_lists(const State& state, const Shares& shares, ScalarBlock& scalars);

  std::optional<Neighbours> neighbours_;
  std::optional<RowCopy> row_copy_;
  /// For each set, the values `at_birth` one after another.
  std::map<size_t, Buffer> birth_values_;
  std::optional<IdOrder> id_order_;
  std::map<Family, SetMembers> members_;
  std::optional<Decomposition> decomposition_;
  std::array<std::uint64_t, family_count> totals_{};

  /// The counts of this set-up's own filling, once others have been adopted.
  std::vector<std::uint64_t> filled_counts_;
  bool has_births_ = false;  ///< on any rank, since the last sort
  std::uint64_t gone_ = 0;
  std::uint64_t escaped_ = 0;
  std::uint64_t emitted_ = 0;
  std::uint64_t emitted_fluid_ = 0;
  size_t rebuilds_ = 0;
  size_t checks_ = 0;  ///< of the lists, since they were made
};

}  // namespace sphlume
