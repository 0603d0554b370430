// The particles' share of a checkpoint, in which those of all ranks are rows of the same tables.
#include <spdlog/spdlog.h>

#include <numeric>
#include <unordered_map>

#include "particles/particle_store.hpp"

namespace sphlume {
namespace {

using Ids = std::vector<std::uint64_t>;

/// Gives each row to the rank that its id picks.
std::vector<Bytes> redistribute_by_id(const Ids& ids, const Bytes& rows, const Ranks& ranks) {
  std::vector<Bytes> parts(ranks.size());
  const size_t size = ids.empty() ? 0 : rows.size() / ids.size();
  for (size_t k = 0; k < ids.size(); ++k)
    std::ranges::copy(std::span(rows).subspan(k * size, size),
                      std::back_inserter(parts[ids[k] % parts.size()]));
  return ranks.all_to_all(std::move(parts));
}

/// The values of the `wanted` ids, of `size` bytes each, from whichever rank has them. Others get zeros.
Bytes look_up(const Ids& wanted, const Ids& known, const Bytes& values, size_t size, const Ranks& ranks) {
  const auto keys = redistribute_by_id(known, to_bytes(std::span(known)), ranks);
  const auto entries = redistribute_by_id(known, values, ranks);
  std::unordered_map<std::uint64_t, const std::byte*> table;
  for (size_t rank = 0; rank < keys.size(); ++rank) {
    const auto ids = from_bytes<Ids>(keys[rank]);
    for (size_t k = 0; k < ids.size(); ++k) table[ids[k]] = &entries[rank][k * size];
  }
  const Bytes zero(size);
  std::vector<Bytes> answers;
  for (const Bytes& question : redistribute_by_id(wanted, to_bytes(std::span(wanted)), ranks)) {
    Bytes& answer = answers.emplace_back();
    for (const std::uint64_t id : from_bytes<Ids>(question))
      std::copy_n(table.contains(id) ? table[id] : zero.data(), size, std::back_inserter(answer));
  }
  answers = ranks.all_to_all(std::move(answers));
  Bytes found;
  std::vector<size_t> taken(answers.size());
  for (const std::uint64_t id : wanted) {
    const size_t rank = id % answers.size();
    std::copy_n(&answers[rank][size * taken[rank]++], size, std::back_inserter(found));
  }
  return found;
}

}  // namespace

void ParticleStore::serialize(const State& state, ScalarBlock& scalars) {
  const FamilyStarts filled = starts;
  state.serialize("lost", gone_);
  state.serialize("escaped", escaped_);
  state.serialize("emitted", emitted_);
  state.serialize("emitted_fluid", emitted_fluid_);
  state.serialize("rebuilds", rebuilds_);
  const Shares shares = serialize_shares(state);
  PositionFrame stored = search.frame;
  state.serialize("origin", stored.origin);
  state.serialize("quantum", stored.quantum);
  serialize_fields(state.at("fields"), shares, filled);
  const bool has_lists = neighbours_ && serialize_lists(state.at("lists"), shares, scalars);
  serialize_positions(state.at("fields"), shares, stored);
  if (!state.is_loading()) return;
  forget_orders();
  if (decomposition_) decomposition_->halo.outdate(variables["r"].index, every_set);
  if (!neighbours_ || has_lists) return;
  if (decomposition_) decomposition_->forget_regions();
  rebuild({}, scalars);
}

void ParticleStore::adopt_first_counts(const std::vector<std::uint64_t>& counts) {
  for (size_t k = 0; k < sets.all().size(); ++k) {
    filled_counts_.push_back(sets.all()[k].initial_count);
    sets.note_start(k, counts.at(k), sets.all()[k].initial_centre);
  }
}

/// The id, in this set-up's own filling, of the particle that stands for a loaded one: the same if the
/// fillings agree, and else one of its set. An emitted particle has none.
std::uint64_t ParticleStore::filled_id(std::uint64_t id) const {
  std::uint64_t first = 0;
  for (size_t k = 0; k < filled_counts_.size(); ++k) {
    const std::uint64_t count = sets.all()[k].initial_count;
    if (id < count) return filled_counts_[k] > 0 ? first + id % filled_counts_[k] : UINT64_MAX;
    id -= count;
    first += filled_counts_[k];
  }
  return UINT64_MAX;
}

/// Another number of ranks takes equal parts, and the sort that follows sends each particle to its owner.
ParticleStore::Shares ParticleStore::serialize_shares(const State& state) {
  std::array<std::uint64_t, family_count + 1> first_rows{};
  std::partial_sum(totals_.begin(), totals_.end(), first_rows.begin() + 1);
  state.serialize("starts", first_rows);
  const Ids own{count(Family::fluids), count(Family::solids), count(Family::others)};
  Ids counts = state.is_loading() ? Ids() : ranks().join(own);
  if (ranks().are_several()) state.serialize("ranks", counts);
  const bool is_as_saved = counts.size() == own.size() * ranks().size();

  Shares shares(ranks().size());
  bool adds_up = std::ranges::is_sorted(first_rows) && first_rows.back() + gone_ == first_count() + emitted_;
  for (int family = 0; family < family_count; ++family) {
    const std::uint64_t all = first_rows[family + 1] - first_rows[family];
    std::uint64_t shared = 0;
    for (int rank = 0; rank < ranks().size(); ++rank) {
      shares[rank][family] =
          is_as_saved ? counts[rank * family_count + family] : (all + rank) / ranks().size();
      shared += shares[rank][family];
    }
    adds_up = adds_up && shared == all;
  }
  if (!adds_up) state.refuse("its counts of particles are impossible, so it is damaged.");
  const auto& mine = shares[ranks().rank()];
  make_room(mine[0] + mine[1] + mine[2]);
  for (int family = 0; family < family_count; ++family)
    starts.at[family + 1] = starts.at[family] + mine[family];
  count_globally();
  return shares;
}

/// Each rank writes and reads its own rows.
bool ParticleStore::serialize_rows(const State& state, const std::string& name, const Type& type,
                                   const Buffer& buffer, const Shares& shares) {
  std::uint64_t row = 0;
  for (int family = 0; family < family_count; ++family) {
    const auto transfer = [this, buffer, offset = starts.at[family] * type.bytes(),
                           is_loading = state.is_loading()](std::span<std::byte> values) {
      is_loading ? device.write(buffer, values, offset) : device.read(buffer, values, offset);
    };
    for (int rank = 0; rank < ranks().size(); row += shares[rank++][family]) {
      if (rank == ranks().rank() &&
          !state.serialize(name, type, {row, shares[rank][family], total(), transfer}))
        return false;
    }
  }
  return true;
}

/// A field that the earlier run had no need to keep starts from its first value, or in an emitted particle
/// from what it would have at birth.
void ParticleStore::serialize_fields(const State& state, const Shares& shares, const FamilyStarts& filled) {
  const Buffer& ids = variables["id"].buffer;
  const Ids first_ids = device.download<std::uint64_t>(ids, state.is_loading() ? filled.end() : 0);
  // Each with its first values.
  std::vector<std::pair<Variable*, Bytes>> missing;
  for (Variable& field : variables.fields()) {
    const bool is_kept = field.storage == Variable::Storage::state && !field.is_position();
    const Buffer all = is_kept ? whole(field, filled) : Buffer();
    if (field.home && field.storage != Variable::Storage::none)
      device.reserve(field.buffer, count(*field.home) * field.stored_bytes());
    if (!is_kept) continue;
    if (!serialize_rows(state, field.name, field.type, all, shares))
      missing.emplace_back(&field, device.download<std::byte>(all, filled.end() * field.type.bytes()));
    if (state.is_loading()) take_home(field, all);
  }
  Ids wanted = device.download<std::uint64_t>(ids, missing.empty() ? 0 : count());
  for (std::uint64_t& id : wanted) id = filled_id(id);
  const auto members = device.download<SetNumber>(variables["particle.set"].buffer, wanted.size());
  for (const auto& [field, first_values] : missing) {
    spdlog::debug("The checkpoint has no '{}', which starts from its first value.", field->name);
    const size_t size = field->type.bytes();
    Bytes values = look_up(wanted, first_ids, first_values, size, ranks());
    for (size_t slot = 0; slot < wanted.size(); ++slot) {
      if (wanted[slot] == UINT64_MAX && members[slot] < field->at_birth.size())
        std::ranges::copy(pack(field->at_birth[members[slot]], field->type), &values[slot * size]);
    }
    const Buffer all = field->home ? allocate(size) : field->buffer;
    device.write(all, values);
    take_home(*field, all);
  }
}

void ParticleStore::serialize_positions(const State& state, const Shares& shares,
                                        const PositionFrame& stored) {
  const PositionFrame& frame = search.frame;
  const Type type{frame.number(), TensorRank::vector, search.dims};
  const Buffer& r = variables["r"].buffer;
  if (!serialize_rows(state, "r", type, r, shares)) state.refuse("it has no positions, so it is damaged.");
  if (stored.origin == frame.origin && stored.quantum == frame.quantum) return;
  std::vector<std::byte> values = device.download<std::byte>(r, count() * type.bytes());
  for (size_t k = 0; k < values.size(); k += type.bytes()) {
    for (int axis = 0; axis < search.dims; ++axis)
      type.store(&values[k], axis, frame.place(stored.decode(type.load(&values[k], axis), axis), axis));
  }
  device.write(r, values);
}

/// The particles are in the order of the positions that were listed, so those give the same lists again.
bool ParticleStore::serialize_lists(const State& state, const Shares& shares, ScalarBlock& scalars) {
  Numbers signature = neighbours_->signature();
  if (!state.serialize("signature", signature) || signature != neighbours_->signature()) return false;
  double skin = neighbours_->skin();
  Status status{.drift = drift_of_all(scalars)};
  state.serialize("skin", skin);
  std::vector<std::uint8_t> patches = neighbours_->patches().shares();
  if (state.is_loading() || !patches.empty()) state.serialize("patches", patches);
  state.serialize("checks", checks_);
  state.serialize("ahead", status.drift.ahead);
  state.serialize("back", status.drift.back);
  const Buffer listed = state.is_loading() ? variables["r"].buffer : neighbours_->listed_positions();
  serialize_rows(state, "r", {search.frame.number(), TensorRank::vector, search.dims}, listed, shares);
  if (decomposition_) decomposition_->serialize(state);
  if (!state.is_loading()) return true;
  neighbours_->set_skin(skin);
  neighbours_->patches().set_shares(patches);
  sort_and_list();
  scalars.set_status(status);
  return true;
}

}  // namespace sphlume
