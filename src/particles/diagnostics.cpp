#include "particles/diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sphlume {

std::string describe_particle(const ParticleStore& particles, std::uint32_t slot) {
  const Type type{particles.search.frame.number(), TensorRank::vector, particles.search.dims};
  const auto stored = particles.device.download<std::byte>(particles.variables["r"].buffer, type.bytes(),
                                                           slot * type.bytes());
  Point position{};
  for (int axis = 0; axis < particles.search.dims; ++axis)
    position[axis] = particles.search.frame.decode(type.load(stored.data(), axis), axis);
  const auto landmark = std::ranges::find_if(particles.landmarks, [&](const auto& each) {
    for (int axis = 0; axis < particles.search.dims; ++axis) {
      if (position[axis] < each.second.min[axis] || position[axis] > each.second.max[axis]) return false;
    }
    return true;
  });
  return fmt::format(
      "particle {} at {}{}",
      particles.device.download<std::uint64_t>(particles.variables["id"].buffer, 1, slot).front(),
      to_string(position, particles.search.dims),
      landmark == particles.landmarks.end() ? "" : " by " + landmark->first);
}

void check_health(const ParticleStore& particles, ScalarBlock& scalars) {
  const auto [drift, slot, field, groups_done] = scalars.status();
  if (slot == 0) return;
  if (field != 0) {
    throw RunError(fmt::format(
        "the field '{}' is no longer finite, first in {}. If it has grown without bound, its term needs a "
        "shorter "
        "time step: add dt_limit min= ... to its tool. Otherwise look for a division by zero, or the root or "
        "logarithm of a negative number.",
        particles.variables[static_cast<int>(field)].name, describe_particle(particles, ~slot)));
  }
  throw RunError(fmt::format(
      "the flow blew up: {} got a velocity or a move that is no number, or beyond all bounds. Look for a "
      "term "
      "that divides by zero, or that needs a shorter time step (dt_limit min= ...), and for particles that "
      "overlap at the start.",
      describe_particle(particles, ~slot)));
}

std::optional<std::string> describe_id(const ParticleStore& particles, std::uint64_t id) {
  const auto ids =
      particles.device.download<std::uint64_t>(particles.variables["id"].buffer, particles.count());
  const auto found = std::ranges::find(ids, id);
  const std::string text =
      particles.ranks().join(found == ids.end() ? "" : describe_particle(particles, found - ids.begin()));
  return text.empty() ? std::nullopt : std::optional(text);
}

std::optional<std::string> describe_fastest(const ParticleStore& particles) {
  const Variable& u = particles.variables["u"];
  if (u.storage != Variable::Storage::state || particles.total() == 0) return std::nullopt;
  const auto values =
      particles.device.download<std::byte>(particles.whole(u), particles.count() * u.type.bytes());
  std::pair<double, std::uint32_t> fastest{-1, 0};
  for (std::uint32_t slot = 0; slot < particles.count(); ++slot) {
    double speed = 0;
    for (int axis = 0; axis < particles.search.dims; ++axis)
      speed = std::hypot(speed, u.type.load(&values[slot * u.type.bytes()], axis));
    fastest = std::max(fastest, {speed, slot});
  }
  const std::vector<double> speeds = particles.ranks().all_gather(fastest.first);
  const auto owner = std::ranges::max_element(speeds);
  return fmt::format("{}, with {:.3g} m/s",
                     particles.ranks().join(owner - speeds.begin() == particles.ranks().rank()
                                                ? describe_particle(particles, fastest.second)
                                                : ""),
                     *owner);
}

}  // namespace sphlume
