// `run`: steps a case to its end, and leaves its output folder.
#include "run/run.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "cli/cluster.hpp"
#include "cli/progress.hpp"
#include "cli/signals.hpp"

namespace sphlume {
namespace {

/// Returns the signal that has stopped it on any rank, or 0.
int step_to_end(Run& run, bool profile) {
  const Clock& clock = run.server().clock;
  const Ranks& ranks = run.server().device.ranks;
  const std::uint64_t first_step = clock.steps;
  const size_t former_rebuilds = run.server().particles.rebuilds();
  int signal = 0;
  for (Progress progress(clock.part_done(), ranks);
       run.can_step() && (signal = ranks.most(caught_signal())) == 0;) {
    run.step();
    if (ranks.is_first()) progress.update(clock.part_done(), clock);
  }
  if (!profile || run.outcome.failure) return signal;
  print_profile(run.server().device, clock.steps - first_step);
  spdlog::info("The neighbour lists were renewed {} times.",
               run.server().particles.rebuilds() - former_rebuilds);
  return signal;
}

void print_ending(const Run& run, const RunOptions& options) {
  const CalcServer& server = run.server();
  if (!server.warnings.empty()) spdlog::info("These results may be wrong:");
  for (const Warning& warning : server.warnings) spdlog::info("- {}", warning.message);
  spdlog::info("{} at t = {:.6g} s, after {} steps in {:.1f} s.{}",
               server.clock.over() ? "Finished" : "Interrupted", server.clock.t, server.clock.steps,
               run.outcome.loop_seconds,
               server.clock.over() || !options.checkpoints ? "" : " Add --resume to go on.");
  spdlog::info("For a page with plots: sphlume report \"{}\"", options.folder.string());
  const auto& sets = server.particles.sets.all();
  if (sets.empty() || !options.frames) return;
  const ParticleSet& shown = *std::ranges::min_element(sets, {}, &ParticleSet::family);
  spdlog::info("Open {} in ParaView.", run.series_path(&shown - sets.data()).string());
}

int run_case(const Options& options, const Ranks& ranks) {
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
  if (ranks.is_first()) check_output_folder(wanted.folder, wanted.earlier);
  const auto device = open_device(options, ranks);
  Run run(description, *device, wanted);
  spdlog::info("{}", describe_particles(run.server()));
  if (run.is_done_already()) {
    spdlog::info("The run in {} has reached this end already. To go on, give a later --end or more --steps.",
                 wanted.folder.string());
    return 0;
  }
  // A batch system may send SIGTERM more than once.
  catch_signals({SIGINT});
  run.begin();
  run.outcome.startup_seconds = since_start.seconds();
  const int signal = step_to_end(run, options.profile);
  run.close();
  if (run.outcome.failure) throw RunError(*run.outcome.failure);
  print_ending(run, wanted);
  return run.server().clock.over() ? 0 : 128 + signal;
}

}  // namespace

int run_command(const Options& options) {
  return on_ranks([&](const Ranks& ranks) { return run_case(options, ranks); });
}

}  // namespace sphlume
