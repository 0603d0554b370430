// `aquagpusph`: runs a case of that program, with its exit statuses.
#include <fmt/format.h>
#include <spdlog/sinks/sink.h>
#include <spdlog/spdlog.h>

#include "case/aquagpusph/html_log.hpp"
#include "case/aquagpusph/run.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/signals.hpp"

namespace sphlume {
namespace {

/// The reports for the screen are shown with each frame, unless every line is being printed anyway.
void step_to_end(aquagpusph::Run& run, bool prints_all) {
  Progress progress(run.part_done());
  const auto show_screen = [&] {
    progress.clear();
    if (!prints_all) fmt::print("{}", run.screen());
    std::fflush(stdout);
  };
  while (!run.is_over() && caught_signal() == 0) {
    run.advance() ? show_screen() : progress.update(run.part_done(), run.server().clock);
  }
  if (!run.is_over()) show_screen();
  run.close();
}

void run_case(Options options, const AquagpusphOptions& own, aquagpusph::HtmlLog& log) {
  const Stopwatch since_start;
  aquagpusph::Description description = aquagpusph::read_description(own.input, own.root);
  if (options.device.empty()) options.device = aquagpusph::device_address(description);
  const auto device = open_device(options);
  aquagpusph::Run run(std::move(description), own.dims, *device, log);
  spdlog::info("Particles: {}. Ready after {:.2f} s.", run.particles(), since_start.seconds());
  catch_signals({SIGINT, SIGTERM}, 1);
  device->take_timings();
  step_to_end(run, own.log_level.front() == '0');
  if (options.profile) print_profile(*device, run.steps());
  spdlog::info("{} at t = {:.6g} s, after {} steps in {:.3f} s.", run.is_over() ? "Finished" : "Interrupted",
               run.server().clock.t, run.steps(), run.loop_seconds());
}

}  // namespace

int aquagpusph_command(const Options& options, const AquagpusphOptions& own) {
  static constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                     spdlog::level::err, spdlog::level::off};
  const auto level = levels.at(own.log_level.front() - '0');
  spdlog::default_logger()->sinks().front()->set_level(level);
  aquagpusph::HtmlLog log;
  try {
    run_case(options, own, log);
    return 0;
  } catch (const std::exception& error) {
    log.add("ERROR", error.what());
    if (level != spdlog::level::off) fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}

}  // namespace sphlume
