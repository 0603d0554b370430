// `run`: steps a case to its end, and leaves its output folder.
#include <fmt/format.h>
#include <spdlog/sinks/basic_file_sink.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <csignal>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "core/files.hpp"
#include "io/folder.hpp"
#include "io/recorder.hpp"
#include "setup/pipeline.hpp"
#include "setup/simulation.hpp"

namespace sphlume {
namespace {

namespace fs = std::filesystem;

volatile std::sig_atomic_t caught_signal = 0;

/// The first signal ends the run after the step; a second ends the process.
void catch_signal(int number) {
  caught_signal = number;
  std::signal(number, SIG_DFL);
}

void start_log(const fs::path& folder, CalcServer& server) {
  auto file = std::make_shared<spdlog::sinks::basic_file_sink_mt>((folder / "run.log").string());
  file->set_pattern("%Y-%m-%d %H:%M:%S  %v");
  spdlog::default_logger()->sinks().push_back(file);
  spdlog::debug("Sphlume {} on {}\n{}", SPHLUME_VERSION, server.device.info().name,
                describe_pipeline(server));
  spdlog::info("{}", describe_particles(server));
}

void print_profile(CalcServer& server) {
  const auto timings = server.device.take_timings();
  double all = 0;
  for (const auto& [tool, timing] : timings) all += timing.seconds;
  const double steps = std::max(1.0, static_cast<double>(server.clock.steps));
  spdlog::info("{:>10} {:>6} {:>9}  {}", "ms a step", "%", "launches", "tool");
  for (const auto& [tool, timing] : timings) {
    spdlog::info("{:10.4f} {:6.1f} {:9}  {}", 1e3 * timing.seconds / steps, 100 * timing.seconds / all,
                 timing.launches, tool);
  }
  spdlog::info("{:10.4f} on the device in all, with {} renewals of the neighbour lists", 1e3 * all / steps,
               server.particles.rebuilds());
}

struct Outcome {
  std::optional<std::string> failure;
  double startup_seconds = 0;
  double loop_seconds = 0;
};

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
                                 {"neighbour_rebuilds", particles.rebuilds()},
                                 {"loop_seconds", outcome.loop_seconds},
                                 {"startup_seconds", outcome.startup_seconds},
                                 {"device_bytes", server.device.peak_bytes()},
                                 {"version", SPHLUME_VERSION}};
  if (outcome.failure) summary["error"] = *outcome.failure;
  replace_file(folder / "summary.json",
               summary.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

void step_to_end(CalcServer& server, Recorder& recorder) {
  Progress progress;
  while (!server.clock.over() && caught_signal == 0) {
    server.run(Phase::steps);
    if (!server.clock.over()) recorder.record();
    progress.update(server.clock);
  }
  server.device.finish();
}

/// The first failure is the one to report. The state that failed is written too, if it still can be.
template <class Work>
void attempt(Outcome& outcome, Work work) {
  try {
    work();
  } catch (const RunError& error) {
    if (!outcome.failure) outcome.failure = error.what();
  }
}

}  // namespace

int run_command(const Options& options) {
  const Stopwatch since_start;
  const CaseDescription description = read_case(options.case_file, options.overrides);
  const fs::path folder =
      options.folder.empty() ? fs::path(options.case_file).stem().string() + "-out" : options.folder;
  check_output_folder(folder, options.overwrite);
  const auto device = open_device(options);
  const Simulation simulation = set_up(description, *device, {.plain = options.plain, .trusted = true});
  CalcServer& server = *simulation.server;

  // After the OpenCL driver has started, since its compiler installs handlers of its own.
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, catch_signal);
  check_output_folder(folder, options.overwrite, server.files);
  prepare_output_folder(folder, server.files);
  server.files.folder = folder;
  start_log(folder, server);
  replace_file(folder / "case.xml", to_xml(description.flattened));
  Recorder recorder(folder, simulation.output, !options.no_frames, server);
  Outcome outcome;
  attempt(outcome, [&] {
    server.run(Phase::setup);
    recorder.record();
    recorder.wait();
    device->take_timings();
  });
  outcome.startup_seconds = since_start.seconds();
  if (!outcome.failure) attempt(outcome, [&] { step_to_end(server, recorder); });
  outcome.loop_seconds = since_start.seconds() - outcome.startup_seconds;
  if (options.profile && !outcome.failure) print_profile(server);
  attempt(outcome, [&] { recorder.close(outcome.failure.has_value()); });
  attempt(outcome, [&] { write_summary(folder, server, outcome); });
  if (outcome.failure) throw RunError(*outcome.failure);

  if (server.particles.lost() > 0)
    spdlog::warn("{} particles were lost; run.log says where.", server.particles.lost());
  spdlog::info("{} at t = {:.6g} s, after {} steps in {:.1f} s.",
               server.clock.over() ? "Finished" : "Interrupted", server.clock.t, server.clock.steps,
               outcome.loop_seconds);
  const auto& sets = server.particles.sets.all();
  if (!sets.empty() && !options.no_frames) {
    const ParticleSet& shown = *std::ranges::min_element(sets, {}, &ParticleSet::family);
    spdlog::info("Open {} in ParaView.", (folder / (shown.name + ".hdf.series")).string());
  }
  return server.clock.over() ? 0 : 128 + caught_signal;
}

}  // namespace sphlume
