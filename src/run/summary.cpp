#include "run/summary.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/files.hpp"

namespace sphlume {

namespace fs = std::filesystem;

namespace {

/// What the model has found out about the run, if it keeps such figures.
nlohmann::ordered_json measures_of(CalcServer& server) {
  auto measures = nlohmann::ordered_json::object();
  for (const std::string name : {"max_compression", "energy_gain", "last_sound_speed"}) {
    const Variable* measure = server.variables.find("model." + name);
    if (measure != nullptr) measures[name] = server.value_of(*measure).front();
  }
  return measures;
}

}  // namespace

void write_summary(const fs::path& folder, CalcServer& server, const Outcome& outcome) {
  ParticleStore& particles = server.particles;
  const Ranks& ranks = server.device.ranks;
  const size_t device_bytes = ranks.sum(server.device.peak_bytes());
  const Traffic traffic = ranks.sum(particles.halo() != nullptr ? particles.halo()->traffic() : Traffic());
  const nlohmann::ordered_json measures = measures_of(server);
  if (!ranks.is_first()) return;
  nlohmann::ordered_json summary{{"status", outcome.failure       ? "failed"
                                            : server.clock.over() ? "finished"
                                                                  : "interrupted"},
                                 {"device", server.device.info().name},
                                 {"ranks", ranks.size()},
                                 {"steps", server.clock.steps},
                                 {"t", server.clock.t},
                                 {"particles", particles.total()},
                                 {"fluid_particles", particles.total(Family::fluids)},
                                 {"lost_particles", particles.lost()},
                                 {"removed_particles", particles.removed()},
                                 {"emitted_particles", particles.emitted()},
                                 {"neighbour_rebuilds", particles.rebuilds()},
                                 {"loop_seconds", outcome.loop_seconds},
                                 {"startup_seconds", outcome.startup_seconds},
                                 {"device_bytes", device_bytes},
                                 {"version", SPHLUME_VERSION}};
  summary.update(measures);
  for (const CalcServer* level : server.finer != nullptr ? server.levels() : std::vector<CalcServer*>()) {
    summary["levels"].push_back({{"spacing", level->particles.search.spacing},
                                 {"steps", level->clock.steps},
                                 {"particles", level->particles.total()},
                                 {"fluid_particles", level->particles.total(Family::fluids)},
                                 {"neighbour_rebuilds", level->particles.rebuilds()}});
  }
  summary["warnings"] = nlohmann::ordered_json::array();
  for (const auto& [kind, message] : server.warnings)
    summary["warnings"].push_back({{"kind", kind}, {"message", message}});
  if (ranks.are_several()) {
    summary["fullest_rank"] = particles.worst_imbalance().particles;
    summary["busiest_rank"] = particles.worst_imbalance().work;
    summary["halo_bytes"] = traffic.bytes;
    summary["halo_messages"] = traffic.messages;
  }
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
