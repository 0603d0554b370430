// Finds and names the particle that a message is about.
#pragma once

#include "particles/particle_store.hpp"

namespace sphlume {

/// Fails the run if a kernel has reported a particle that is out of all bounds. May wait for the device.
void check_health(const ParticleStore& particles, ScalarBlock& scalars);

/// "particle ID at (X, Y)", and any landmark.
std::string describe_particle(const ParticleStore& particles, std::uint32_t slot);
/// These two ask every rank.
std::optional<std::string> describe_id(const ParticleStore& particles, std::uint64_t id);
std::optional<std::string> describe_fastest(const ParticleStore& particles);

}  // namespace sphlume
