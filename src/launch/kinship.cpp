#include "launch/kinship.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/parallel.hpp"

namespace sphlume {
namespace {

struct Placed {
  std::array<double, 3> at{};
  std::uint64_t id = 0;
  SetNumber set = 0;
};

std::vector<Placed> fluid_of(CalcServer& server) {
  const std::uint32_t count = server.particles.count(Family::fluids);
  const SearchSpec& search = server.particles.search;
  const Numbers stored = download_fluid(server.variables["r"], server);
  const auto ids = server.device.download<std::uint64_t>(server.variables["id"].buffer, count);
  const auto sets = server.device.download<SetNumber>(server.variables["particle.set"].buffer, count);
  std::vector<Placed> all(count);
  for (size_t k = 0; k < count; ++k) {
    all[k] = {.id = ids[k], .set = sets[k]};
    for (int axis = 0; axis < search.dims; ++axis)
      all[k].at[axis] = search.frame.decode(stored[k * search.dims + axis], axis);
  }
  return all;
}

}  // namespace

Numbers download_fluid(const Variable& field, CalcServer& server) {
  Type type = field.type;
  if (field.is_position()) type.number = server.particles.search.frame.number();
  const size_t count = server.particles.count(Family::fluids), size = type.bytes();
  const int components = type.components();
  const Bytes bytes = server.device.download<std::byte>(field.buffer, count * size);
  Numbers values(count * components);
  for (size_t k = 0; k < values.size(); ++k)
    values[k] = type.load(&bytes[k / components * size], static_cast<int>(k % components));
  return values;
}

std::vector<Kinship::Transfer> Kinship::transfers(std::optional<int> Variable::*source,
                                                  Variables& variables) {
  std::vector<Transfer> all;
  for (const Variable& field : variables.fields()) {
    if (const std::optional<int> index = field.*source) all.push_back({field.index, *index});
  }
  return all;
}

std::unique_ptr<Kinship> Kinship::between(CalcServer& coarse, int link) {
  return (coarse.plain || coarse.device.ranks.are_several() ? kinship_on_host : kinship_on_device)(coarse,
                                                                                                   link);
}

Kinship::Kinship(CalcServer& coarse, int link)
    : coarse_(coarse),
      fine_(*coarse.finer),
      link_(fine_.variables[link]),
      down_(transfers(&Variable::from_coarser, coarse.variables)),
      up_(transfers(&Variable::from_finer, coarse.variables)) {
  const auto drop_unread = [](std::vector<Transfer>& list, Variables& variables) {
    std::erase_if(list, [&](const Transfer& each) {
      return variables[each.target].storage == Variable::Storage::none;
    });
  };
  drop_unread(down_, fine_.variables);
  drop_unread(up_, coarse_.variables);
}

void Kinship::link_to_nearest() {
  const SearchSpec& search = coarse_.particles.search;
  const Ranks& ranks = coarse_.device.ranks;
  const std::vector<Placed> children = fluid_of(fine_);
  Bounds own = Bounds::none(), box = Bounds::none();
  for (const Placed& child : children) own.include({child.at, child.at});
  for (const Bounds& each : ranks.all_gather(own)) box.include(each);
  const double width = 2 * search.spacing;
  std::vector<Placed> near = fluid_of(coarse_);
  std::erase_if(near, [&](const Placed& parent) { return !box.is_near(parent.at, search.dims, width); });

  using Bin = std::array<std::int64_t, 3>;
  const auto bin_of = [&](const Placed& particle) {
    Bin bin{};
    for (int axis = 0; axis < search.dims; ++axis) bin[axis] = std::llround(particle.at[axis] / width);
    return bin;
  };
  std::map<Bin, std::vector<Placed>> bins;
  for (const Placed& parent : ranks.join(near)) bins[bin_of(parent)].push_back(parent);
  std::vector<std::uint64_t> links(children.size());
  share_out(children.size(), [&](size_t begin, size_t end) {
    for (size_t k = begin; k < end; ++k) {
      const Placed& child = children[k];
      std::pair<double, std::uint64_t> best{HUGE_VAL, 0};
      const auto look_in = [&](const std::vector<Placed>& parents) {
        for (const Placed& parent : parents) {
          const auto apart = [&](int axis) { return parent.at[axis] - child.at[axis]; };
          if (parent.set == child.set)
            best = std::min(best, {std::hypot(apart(0), apart(1), apart(2)), parent.id + 1});
        }
      };
      const Bin own_bin = bin_of(child);
      for (int step = 0; step < (search.dims == 2 ? 9 : 27); ++step) {
        const auto bin = bins.find({own_bin[0] + step % 3 - 1, own_bin[1] + step / 3 % 3 - 1,
                                    search.dims == 2 ? 0 : own_bin[2] + step / 9 - 1});
        if (bin != bins.end()) look_in(bin->second);
      }
      // It is in a part of the fluid that is too thin for the coarser level.
      for (auto bin = bins.begin(), last = best.second == 0 ? bins.end() : bin; bin != last; ++bin)
        look_in(bin->second);
      links[k] = best.second;
    }
  });
  fine_.device.write(link_.buffer, std::as_bytes(std::span(links)));
  forget();
}

void Kinship::update() {
  const std::pair sorts{coarse_.particles.rebuilds(), fine_.particles.rebuilds()};
  if (known_ != sorts) find_parents();
  known_ = sorts;
}

void Kinship::hand_down() {
  update();
  gather();
  Halo* halo = fine_.particles.halo();
  for (const Transfer& each : halo != nullptr ? down_ : std::vector<Transfer>())
    halo->outdate(each.target, every_set);
}

void Kinship::collect() {
  update();
  sum();
}

}  // namespace sphlume
