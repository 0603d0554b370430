#include "tools/ties.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/files.hpp"

namespace sphlume {
namespace {

struct PlacedId {
  std::uint64_t id = 0;
  Point at{};
};

/// This rank's of a set.
std::vector<PlacedId> places_in(size_t set, CalcServer& server) {
  const SearchSpec& search = server.particles.search;
  const std::uint32_t count = server.particles.count();
  const Type stored{search.frame.number(), TensorRank::vector, search.dims};
  const Bytes positions =
      server.device.download<std::byte>(server.variables["r"].buffer, count * stored.bytes());
  const auto ids = server.device.download<std::uint64_t>(server.variables["id"].buffer, count);
  std::vector<PlacedId> places;
  for (const std::uint32_t slot : server.particles.slots_in(set)) {
    Point& at = places.emplace_back(PlacedId{ids[slot]}).at;
    for (int axis = 0; axis < search.dims; ++axis)
      at[axis] = search.frame.decode(stored.load(&positions[slot * stored.bytes()], axis), axis);
  }
  return places;
}

/// Returns their places in the order of their ids, which have no gaps.
std::vector<Point> in_id_order(std::vector<PlacedId> all, std::uint64_t& first_id) {
  std::ranges::sort(all, {}, &PlacedId::id);
  first_id = all.empty() ? 0 : all.front().id;
  std::vector<Point> points(all.size());
  std::ranges::transform(all, points.begin(), &PlacedId::at);
  return points;
}

std::vector<Kinship::Transfer> stored_transfers(std::optional<int> Variable::*source, Variables& variables) {
  std::vector<Kinship::Transfer> all = Kinship::transfers(source, variables);
  std::erase_if(all, [&](const auto& each) { return variables[each.target].buffer.bytes() == 0; });
  return all;
}

/// In the order of the ranks, so that all get the same bits.
void sum_over_ranks(const Variable& field, std::uint32_t count, Device& device) {
  const Type number{field.type.number};
  Bytes sum = device.download<std::byte>(field.buffer, count * field.type.bytes());
  const Bytes all = device.ranks.all_gather_equal(sum);
  for (size_t k = 0; k < sum.size(); k += number.bytes()) {
    double total = 0;
    for (size_t place = k; place < all.size(); place += sum.size()) total += number.load(&all[place], 0);
    number.store(&sum[k], 0, total);
  }
  device.write(field.buffer, sum);
}

}  // namespace

Ties::Ties(CalcServer& level, size_t set)
    : device_(level.device),
      set_(set),
      particles_{level},
      nodes_{*level.coarsest().nodes.at(set)},
      program_(device_.build(read_resource("kernels/ties.cl"),
                             case_defines(level.variables.dims(), level.variables.is_double()))),
      down_(stored_transfers(&Variable::from_nodes, level.variables)),
      up_(stored_transfers(&Variable::from_particles, nodes_.server.variables)) {
  const std::vector<Point> points =
      in_id_order(device_.ranks.join(places_in(set, level)), particles_.first_id);
  const std::vector<Point> nodes = in_id_order(places_in(set, nodes_.server), nodes_.first_id);
  // Where the nodes are finer, a particle's load is spread over those in its cell.
  const double radius =
      std::max(1.3 * nodes_.server.particles.search.spacing, level.particles.search.spacing);
  const Weights weights = linear_weights(points, nodes, level.variables.dims(), radius);
  if (const auto empty = std::ranges::adjacent_find(weights.starts); empty != weights.starts.end()) {
    throw CaseError(level.particles.sets.all()[set].where,
                    fmt::format("this solid is too thin for nodes at {}. Give it a smaller 'spacing'.",
                                to_string(points[empty - weights.starts.begin()], level.variables.dims())));
  }
  upload(weights, particles_);
  upload(weights.transposed(nodes.size()), nodes_);
  for (const Kinship::Transfer& each : level.finer != nullptr ? up_ : std::vector<Kinship::Transfer>())
    sums_.push_back(device_.allocate(nodes.size() * level.variables[each.target].type.bytes()));
}

void Ties::upload(const Weights& weights, Side& side) const {
  const Type real = side.server.variables["m"].type;
  Bytes values(weights.values.size() * real.bytes());
  for (size_t k = 0; k < weights.values.size(); ++k)
    real.store(&values[k * real.bytes()], 0, weights.values[k]);
  side.count = weights.rows();
  side.slots = device_.allocate(side.count * sizeof(std::uint32_t));
  side.starts = device_.upload(weights.starts);
  side.columns = device_.upload(weights.columns);
  side.weights = device_.upload(values);
}

void Ties::find_slots(Side& side) {
  const ParticleStore& store = side.server.particles;
  if (std::exchange(side.sorts, store.rebuilds()) == store.rebuilds()) return;
  // Some may be on other ranks, or lost.
  device_.fill(side.slots, pack({UINT32_MAX}, {Number::u32}), side.count);
  device_.launch_items(
      program_.at("find_slots")
          .with(side.server.variables["id"].buffer, store.count(), side.first_id, side.count, side.slots),
      store.count());
}

void Ties::multiply(Side& to, Side& from, const std::vector<Product>& products) {
  find_slots(to);
  find_slots(from);
  constexpr size_t at_once = 4;
  for (size_t begin = 0; begin < products.size(); begin += at_once) {
    Kernel& kernel =
        program_.at("multiply").with(to.count, to.starts, to.columns, to.weights, to.slots, from.slots);
    std::array<std::uint32_t, at_once> widths{};
    for (size_t k = 0; k < at_once; ++k) {
      const auto& [source, base, target] = products[std::min(begin + k, products.size() - 1)];
      if (begin + k < products.size()) widths[k] = source.type.bytes() / Type{source.type.number}.bytes();
      for (const Buffer* buffer : {&source.buffer, &base, &target}) kernel.add(*buffer);
    }
    kernel.add(widths);
    device_.launch_items(kernel, to.count);
  }
}

void Ties::hand_down() {
  std::vector<Product> products;
  Halo* halo = particles_.server.particles.halo();
  for (const auto& [target, source] : down_) {
    products.push_back({nodes_.server.variables[source], {}, particles_.server.variables[target].buffer});
    if (halo != nullptr) halo->outdate(target, SetMask::of(set_));
  }
  multiply(particles_, nodes_, products);
}

void Ties::collect() {
  CalcServer& level = particles_.server;
  Variables& of_nodes = nodes_.server.variables;
  std::vector<Product> products;
  for (size_t k = 0; k < up_.size(); ++k) {
    products.push_back({level.variables[up_[k].source],
                        level.coarser != nullptr ? level.coarser->ties.at(set_)->sums_[k] : Buffer(),
                        level.finer != nullptr ? sums_[k] : of_nodes[up_[k].target].buffer});
  }
  multiply(nodes_, particles_, products);
  if (level.finer != nullptr || !device_.ranks.are_several()) return;
  for (const Kinship::Transfer& each : up_) sum_over_ranks(of_nodes[each.target], nodes_.count, device_);
}

}  // namespace sphlume
