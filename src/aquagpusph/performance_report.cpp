// `report_performance`: memory, time and progress, on the screen and as JSON.
#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

#include "aquagpusph/file_names.hpp"
#include "aquagpusph/tools.hpp"
#include "core/files.hpp"

namespace sphlume::aquagpusph {
namespace {

std::int64_t nanoseconds(double seconds) { return std::llround(1e9 * seconds); }

/// The times are those at which the host came to each tool. `--profile` has the device's.
nlohmann::json samples_of(Context& context, double now) {
  const auto names = [&](const Touched& touched) {
    std::vector<std::string> all;
    for (const auto& [index, sets] : touched) all.push_back(context.server.variables[index].name);
    return all;
  };
  nlohmann::json samples = nlohmann::json::array();
  for (size_t k = 0; k < context.reached.size(); ++k) {
    const auto [tool, start] = context.reached[k];
    if (tool->type.empty()) continue;
    const Access access = tool->access();
    samples.push_back(
        {{"name", tool->name},
         {"start", nanoseconds(start)},
         {"end", nanoseconds(k + 1 < context.reached.size() ? context.reached[k + 1].second : now)},
         {"dependencies", {{"in", names(access.reads)}, {"out", names(access.writes)}}}});
  }
  return samples;
}

}  // namespace

Made make_performance_report(const Element& element, Context& context) {
  const std::string path = element.get("path", "").value;
  context.screen.emplace_back();
  return make_step(
      {}, [&context, path, name = element.at("name").value, place = context.screen.size() - 1,
           file = CountedName(path, 6), last = std::optional<double>(), written = -HUGE_VAL]() mutable {
        const double now = context.since_start.seconds();
        const double elapsed = now - std::exchange(last, now).value_or(context.reached.front().second);
        const double part = std::min(context.part_done(), 1.0);
        context.screen[place] = fmt::format("{}: {:.1f} MB, {:.3g} ms a step, {:.1f} % done", name,
                                            1e-6 * static_cast<double>(context.server.device.peak_bytes()),
                                            1e3 * elapsed, 100 * part);
        spdlog::debug("{}", context.screen[place]);
        // A file that each step would only replace is worth less than the step, so it is written once a
        // second.
        if (path.empty() || (!file.has_counter() && now < written + 1 && part < 1)) return;
        written = now;
        const nlohmann::json report{
            {"progress", part},
            {"elapsed", nanoseconds(elapsed)},
            {"snapshot", {{"step", context.server.clock.steps}, {"samples", samples_of(context, now)}}}};
        replace_file(file.next(), report.dump(1, ' ', false, nlohmann::json::error_handler_t::replace));
      });
}

}  // namespace sphlume::aquagpusph
