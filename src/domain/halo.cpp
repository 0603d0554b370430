#include "domain/halo.hpp"

#include <numeric>
#include <utility>

namespace sphlume {

std::set<FamilyField> on_all_families(const std::vector<int>& fields) {
  std::set<FamilyField> all;
  for (const int field : fields) {
    for (int family = 0; family < family_count; ++family) all.insert({field, family});
  }
  return all;
}

void Halo::fill(std::uint32_t first) {
  std::vector<std::uint32_t> slots(in.count());
  std::iota(slots.begin(), slots.end(), first);
  device_.make_room(in.slots, std::span(slots).size_bytes());
  device_.write(in.slots, std::as_bytes(std::span(slots)));
  current_.clear();
  start(on_all_families({variables_["r"].index, variables_["particle.set"].index}));
  finish();
}

void Halo::reorder(const Permutation& order, Permute& permute) {
  constexpr size_t index_bytes = sizeof(std::uint32_t);
  device_.make_room(inverse_, order.count * index_bytes);
  permute.invert(order, inverse_);
  for (Route* route : {&out, &in}) {
    device_.make_room(spare_, route->count() * index_bytes);
    permute.gather(inverse_, {route->slots, route->count()}, index_bytes, spare_);
    std::swap(route->slots, spare_);
  }
}

void Halo::outdate(int field, const SetMask& sets) {
  for (int family = 0; family < family_count; ++family) {
    if (sets.meets(sets_.mask_of(families[family]))) current_.erase({field, family});
  }
}

void Halo::start(const std::set<FamilyField>& wanted) {
  std::vector<FamilyField> stale;
  for (const FamilyField& fields : wanted) {
    if (current_.insert(fields).second) stale.push_back(fields);
  }
  is_under_way_ = !stale.empty();
  if (!is_under_way_) return;
  const std::string tool = device_.charge_to("halo");
  exchange_.start(stale, out, in);
  device_.charge_to(tool);
}

void Halo::finish() {
  if (!std::exchange(is_under_way_, false)) return;
  const std::string tool = device_.charge_to("halo");
  device_.flush();
  exchange_.finish(out, in);
  device_.charge_to(tool);
}

}  // namespace sphlume
