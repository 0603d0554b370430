// `aquagpusph`: runs a case of that program, with its exit statuses.
#include <fmt/format.h>
#include <spdlog/sinks/sink.h>
#include <spdlog/spdlog.h>

#include "aquagpusph/html_log.hpp"
#include "aquagpusph/run.hpp"
#include "cli/cluster.hpp"
#include "cli/progress.hpp"
#include "cli/signals.hpp"

namespace sphlume {
namespace {

/// The reports for the screen are shown with each frame, unless every line is being printed anyway.
void step_to_end(aquagpusph::Run& run, const Ranks& ranks, bool prints_all) {
  Progress progress(run.part_done(), ranks);
  const auto show_screen = [&] {
    progress.clear();
    if (!prints_all && ranks.is_first()) fmt::print("{}", run.screen());
    std::fflush(stdout);
  };
  while (true) {
    while (run.save_if_due()) show_screen();
    if (ranks.any(run.is_over() || caught_signal() != 0)) break;
    run.step();
    if (ranks.is_first()) progress.update(run.part_done(), run.server().clock);
  }
  if (!run.is_over()) show_screen();
  run.close();
}

void run_case(Options options, const AquagpusphOptions& own, const Ranks& ranks, aquagpusph::HtmlLog& log) {
  const Stopwatch since_start;
  share_cores(ranks);
  aquagpusph::Description description = aquagpusph::read_description(own.input, own.root, ranks.rank());
  if (options.device.empty()) options.device = aquagpusph::device_address(description);
  const auto device = open_device(with_own_device(options, ranks));
  aquagpusph::Run run(std::move(description), own.dims, *device, ranks, log);
  spdlog::info("Particles: {}. Ready after {:.2f} s.", run.particles(), since_start.seconds());
  catch_signals({SIGINT, SIGTERM}, 1);
  device->take_timings();
  step_to_end(run, ranks, own.log_level.front() == '0');
  if (options.profile) print_profile(*device, run.steps());
  spdlog::info("{} at t = {:.6g} s, after {} steps in {:.3f} s.", run.is_over() ? "Finished" : "Interrupted",
               run.server().clock.t, run.steps(), run.loop_seconds());
}

}  // namespace

int aquagpusph_command(const Options& options, const AquagpusphOptions& own) {
  static constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                                     spdlog::level::err, spdlog::level::off};
  const Ranks ranks = Ranks::launched();
  const auto level = levels.at(own.log_level.at(ranks.is_first() ? 0 : 1) - '0');
  spdlog::default_logger()->sinks().front()->set_level(level);
  aquagpusph::HtmlLog log(ranks.rank());
  try {
    ranks.together([&] { run_case(options, own, ranks, log); });
    return 0;
  } catch (const std::exception& error) {
    log.add("ERROR", error.what());
    if (level != spdlog::level::off && ranks.is_first()) fmt::print(stderr, "{}\n", error.what());
    ranks.together([] {});
    return 1;
  }
}

}  // namespace sphlume
