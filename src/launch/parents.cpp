#include "launch/parents.hpp"

#include <algorithm>

#include "core/files.hpp"

namespace sphlume {

void Parents::prepare(const SetMask& sets, CalcServer& server) {
  program_ = server.device.build(read_resource("kernels/emit.cl"),
                                 case_defines(server.variables.dims(), server.variables.is_double()));
  sets_ = server.device.upload(sets.bitmap());
  found_ = server.device.allocate(sizeof(std::uint32_t));
}

std::vector<Parent> Parents::find(const Variable& wishes, CalcServer& server) {
  Device& device = server.device;
  const std::uint32_t count = server.particles.count();
  while (true) {
    const auto room = static_cast<std::uint32_t>(list_.bytes() / sizeof(Parent));
    device.zero(found_, found_.bytes());
    device.launch_items(program_.at("find_parents")
                            .with(wishes.buffer, server.variables["id"].buffer,
                                  server.variables["particle.set"].buffer, sets_, count, room, list_, found_),
                        count);
    const size_t found = device.download<std::uint32_t>(found_, 1).front();
    if (found <= room) return device.download<Parent>(list_, found);
    device.reserve(list_, 2 * found * sizeof(Parent));
  }
}

bool Parents::bear(std::vector<Parent>& parents, ParticleStore& into) {
  // Ids then depend neither on the order in which the particles lie, nor on their ranks.
  using Key = std::array<std::uint64_t, 3>;
  const auto key = [](const Parent& parent) { return Key{parent.set, parent.id, parent.child}; };
  std::ranges::sort(parents, {}, key);
  std::vector<Key> own(parents.size());
  std::ranges::transform(parents, own.begin(), key);
  std::vector<Key> all = into.ranks().join(own);
  if (all.empty()) return false;
  std::ranges::sort(all);
  first_ = UINT32_MAX;
  count_ = parents.size();
  for (auto begin = all.begin(); begin != all.end();) {
    const std::uint64_t set = begin->front();
    const auto end = std::lower_bound(begin, all.end(), Key{set + 1, 0, 0});
    std::vector<std::uint64_t> numbers;
    for (const Key& each : own) {
      if (each.front() == set) numbers.push_back(std::lower_bound(begin, end, each) - begin);
    }
    first_ = std::min(first_, into.add(set, numbers, end - begin));
    begin = end;
  }
  std::vector<std::uint32_t> slots(count_);
  std::ranges::transform(parents, slots.begin(), &Parent::slot);
  into.device.make_room(slots_, count_ * sizeof(std::uint32_t));
  into.device.write(slots_, std::as_bytes(std::span(slots)));
  return true;
}

void Parents::inherit(const std::vector<int>& fields, ParticleStore& from, ParticleStore& into) const {
  into.copy_fields(fields, from, slots_, first_, count_);
}

void Parents::tell(const Variable& field, CalcServer& server) {
  server.device.launch_items(
      program_.at("tell").with(field.buffer, server.variables["id"].buffer, slots_, count_, first_), count_);
}

}  // namespace sphlume
