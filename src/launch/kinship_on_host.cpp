// Each rank has a row for each parent of its own particles, wherever that parent is.
#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "launch/kinship.hpp"

namespace sphlume {
namespace {

class HostKinship : public Kinship {
 public:
  HostKinship(CalcServer& coarse, int link) : Kinship(coarse, link) {}

 private:
  using Ids = std::vector<std::uint64_t>;
  static constexpr size_t no_row = SIZE_MAX;

  [[nodiscard]] const Ranks& ranks() const { return coarse_.device.ranks; }

  void find_parents() override {
    Device& device = coarse_.device;
    const Ids links = device.download<std::uint64_t>(link_.buffer, fine_.particles.count(Family::fluids));
    Ids wanted = links;
    std::ranges::sort(wanted);
    wanted.erase(std::unique(wanted.begin(), wanted.end()), wanted.end());
    std::unordered_map<std::uint64_t, size_t> places;
    for (const std::uint64_t id : device.download<std::uint64_t>(coarse_.variables["id"].buffer,
                                                                 coarse_.particles.count(Family::fluids)))
      places.emplace(id + 1, places.size());

    served_.clear();
    std::vector<Bytes> answers;
    for (Ids& asked : ranks().all_gather_lists(wanted)) {
      std::erase_if(asked, [&](std::uint64_t link) { return !places.contains(link); });
      std::ranges::transform(asked, std::back_inserter(served_.emplace_back()),
                             [&](std::uint64_t link) { return places.at(link); });
      answers.push_back(to_bytes<std::uint64_t>(asked));
    }
    places.clear();
    first_rows_ = {0};
    for (const Bytes& answer : ranks().all_to_all(std::move(answers))) {
      for (const std::uint64_t link : from_bytes<Ids>(answer)) places.emplace(link, places.size());
      first_rows_.push_back(places.size());
    }
    rows_.clear();
    for (const std::uint64_t link : links) rows_.push_back(places.contains(link) ? places.at(link) : no_row);
  }

  /// For each child.
  Numbers of_parents(const Variable& field) {
    const size_t width = field.type.components();
    const Numbers own = download_fluid(field, coarse_);
    std::vector<Bytes> parts;
    for (const std::vector<size_t>& slots : served_) {
      Numbers part;
      for (const size_t slot : slots) part.insert(part.end(), &own[slot * width], &own[slot * width] + width);
      parts.push_back(to_bytes<double>(part));
    }
    Numbers table;
    for (const Bytes& part : ranks().all_to_all(std::move(parts)))
      std::ranges::copy(from_bytes<Numbers>(part), std::back_inserter(table));
    Numbers values(rows_.size() * width);
    for (size_t k = 0; k < values.size(); ++k)
      values[k] = rows_[k / width] == no_row ? 0 : table[rows_[k / width] * width + k % width];
    return values;
  }

  Numbers ways_to_parents() {
    const PositionFrame& frame = coarse_.particles.search.frame;
    const size_t dims = coarse_.variables.dims();
    const Numbers own = download_fluid(fine_.variables["r"], fine_);
    Numbers ways = of_parents(coarse_.variables["r"]);
    for (size_t k = 0; k < ways.size(); ++k) {
      const double way = rows_[k / dims] == no_row ? 0 : (ways[k] - own[k]) * frame.unit();
      const double period = frame.period[k % dims] * frame.quantum;
      ways[k] = period > 0 ? std::remainder(way, period) : way;
    }
    return ways;
  }

  /// For each parent, from a row of so many values for each child.
  Numbers sums_of(const Numbers& values, size_t width) {
    Numbers table(first_rows_.back() * width);
    for (size_t k = 0; k < values.size(); ++k) {
      if (rows_[k / width] != no_row) table[rows_[k / width] * width + k % width] += values[k];
    }
    std::vector<Bytes> parts;
    for (size_t rank = 0; rank < served_.size(); ++rank) {
      parts.push_back(to_bytes<double>(std::span(table).subspan(
          first_rows_[rank] * width, (first_rows_[rank + 1] - first_rows_[rank]) * width)));
    }
    parts = ranks().all_to_all(std::move(parts));
    Numbers sums(coarse_.particles.count(Family::fluids) * width);
    for (size_t rank = 0; rank < served_.size(); ++rank) {
      const auto part = from_bytes<Numbers>(parts[rank]);
      for (size_t k = 0; k < part.size(); ++k) sums[served_[rank][k / width] * width + k % width] += part[k];
    }
    return sums;
  }

  void upload(const Numbers& values, const Variable& field) {
    const size_t width = field.type.components(), size = field.type.bytes();
    Bytes bytes(values.size() / width * size);
    for (size_t k = 0; k < values.size(); ++k)
      field.type.store(&bytes[k / width * size], static_cast<int>(k % width), values[k]);
    coarse_.device.write(field.buffer, bytes);
  }

  void gather() override {
    for (const auto& [target, source] : down_) {
      const Variable& field = coarse_.variables[source];
      upload(field.is_position() ? ways_to_parents() : of_parents(field), fine_.variables[target]);
    }
  }

  void sum() override {
    const Numbers masses = download_fluid(fine_.variables["m"], fine_);
    const Numbers totals = sums_of(masses, 1);
    for (const auto& [target, source] : up_) {
      const Variable& field = fine_.variables[source];
      const size_t width = field.type.components();
      Numbers values = field.is_position() ? ways_to_parents() : download_fluid(field, fine_);
      for (size_t k = 0; k < values.size(); ++k)
        values[k] *= (field.is_position() ? -1 : 1) * masses[k / width];
      Numbers means = sums_of(values, width);
      for (size_t k = 0; k < means.size(); ++k)
        means[k] = totals[k / width] > 0 ? means[k] / totals[k / width] : 0;
      upload(field.name == "m" ? totals : means, coarse_.variables[target]);
    }
  }

  /// For each rank, the slots of the parents here that it has rows for.
  std::vector<std::vector<size_t>> served_;
  /// Where the rows of each rank's parents start, and then their end.
  std::vector<size_t> first_rows_;
  /// For each child.
  std::vector<size_t> rows_;
};

}  // namespace

std::unique_ptr<Kinship> kinship_on_host(CalcServer& coarse, int link) {
  return std::make_unique<HostKinship>(coarse, link);
}

}  // namespace sphlume
