// `run`: steps a case to its end, and leaves its output folder.
#include "run/run.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <csignal>

#include "cli/commands.hpp"
#include "cli/progress.hpp"

namespace sphlume {
namespace {

volatile std::sig_atomic_t caught_signal = 0;

/// The first signal ends the run after the step; a second Ctrl-C ends the process. Batch systems may send
/// SIGTERM more than once.
void catch_signal(int number) {
  caught_signal = number;
  if (number == SIGINT) std::signal(number, SIG_DFL);
}

void print_profile(CalcServer& server, const Clock& start, size_t former_rebuilds) {
  const auto timings = server.device.take_timings();
  double all = 0;
  for (const auto& [tool, timing] : timings) all += timing.seconds;
  const double steps = std::max(1.0, static_cast<double>(server.clock.steps - start.steps));
  spdlog::info("{:>10} {:>6} {:>9}  {}", "ms a step", "%", "launches", "tool");
  for (const auto& [tool, timing] : timings) {
    spdlog::info("{:10.4f} {:6.1f} {:9}  {}", 1e3 * timing.seconds / steps, 100 * timing.seconds / all,
                 timing.launches, tool);
  }
  spdlog::info("{:10.4f} on the device in all, with {} renewals of the neighbour lists", 1e3 * all / steps,
               server.particles.rebuilds() - former_rebuilds);
}

void step_to_end(Run& run, bool profile) {
  const Clock start = run.server().clock;
  const size_t former_rebuilds = run.server().particles.rebuilds();
  for (Progress progress(start); run.can_step() && caught_signal == 0; progress.update(run.server().clock))
    run.step();
  if (profile && !run.outcome.failure) print_profile(run.server(), start, former_rebuilds);
}

void print_ending(const Run& run, const RunOptions& options) {
  const CalcServer& server = run.server();
  if (server.particles.lost() > 0)
    spdlog::warn("{} particles were lost; run.log says where.", server.particles.lost());
  spdlog::info("{} at t = {:.6g} s, after {} steps in {:.1f} s.{}",
               server.clock.over() ? "Finished" : "Interrupted", server.clock.t, server.clock.steps,
               run.outcome.loop_seconds,
               server.clock.over() || !options.checkpoints ? "" : " Add --resume to go on.");
  const auto& sets = server.particles.sets.all();
  if (sets.empty() || !options.frames) return;
  const ParticleSet& shown = *std::ranges::min_element(sets, {}, &ParticleSet::family);
  spdlog::info("Open {} in ParaView.", run.series_path(shown.name).string());
}

}  // namespace

int run_command(const Options& options) {
  const Stopwatch since_start;
  const CaseDescription description = read_case(options.case_file, options.overrides);
  const RunOptions wanted{.folder = options.folder.empty()
                                        ? std::filesystem::path(options.case_file).stem().string() + "-out"
                                        : options.folder,
                          .earlier = options.resume      ? Earlier::resume
                                     : options.overwrite ? Earlier::overwrite
                                                         : Earlier::refuse,
                          .plain = options.plain,
                          .frames = !options.no_frames,
                          .checkpoints = !options.no_checkpoint,
                          .checkpoint_seconds = options.checkpoint_every};
  check_output_folder(wanted.folder, wanted.earlier);
  const auto device = open_device(options);
  Run run(description, *device, wanted);
  spdlog::info("{}", describe_particles(run.server()));
  if (run.is_done_already()) {
    spdlog::info("The run in {} has reached this end already. To go on, give a later --end or more --steps.",
                 wanted.folder.string());
    return 0;
  }
  // After the OpenCL driver has started, since its compiler installs handlers of its own.
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, catch_signal);
  // Past a limit on the size of files, a write then fails as it does on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  run.begin();
  run.outcome.startup_seconds = since_start.seconds();
  step_to_end(run, options.profile);
  run.close();
  if (run.outcome.failure) throw RunError(*run.outcome.failure);
  print_ending(run, wanted);
  return run.server().clock.over() ? 0 : 128 + caught_signal;
}

}  // namespace sphlume
