#include "run/summary.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/files.hpp"

namespace sphlume {

namespace fs = std::filesystem;

void write_summary(const fs::path& folder, const CalcServer& server, const Outcome& outcome) {
  const ParticleStore& particles = server.particles;
  nlohmann::ordered_json summary{{"status", outcome.failure       ? "failed"
                                            : server.clock.over() ? "finished"
                                                                  : "interrupted"},
                                 {"device", server.device.info().name},
                                 {"ranks", 1},
                                 {"steps", server.clock.steps},
                                 {"t", server.clock.t},
                                 {"particles", particles.count()},
                                 {"fluid_particles", particles.count(Family::fluids)},
                                 {"lost_particles", particles.lost()},
                                 {"removed_particles", particles.removed()},
                                 {"emitted_particles", particles.emitted()},
                                 {"neighbour_rebuilds", particles.rebuilds()},
                                 {"loop_seconds", outcome.loop_seconds},
                                 {"startup_seconds", outcome.startup_seconds},
                                 {"device_bytes", server.device.peak_bytes()},
                                 {"version", SPHLUME_VERSION}};
  if (outcome.failure) summary["error"] = *outcome.failure;
  replace_file(folder / "summary.json",
               summary.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

std::optional<Clock> finish_of(const fs::path& folder) {
  const auto summary = nlohmann::json::parse(std::ifstream(folder / "summary.json"), nullptr, false);
  if (!summary.is_object() || summary.value("status", "") != "finished") return std::nullopt;
  return Clock{.t = summary.value("t", 0.0), .steps = summary.value("steps", std::uint64_t{0})};
}

}  // namespace sphlume
