#include "aquagpusph/run.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "aquagpusph/particle_files.hpp"
#include "aquagpusph/tools.hpp"

namespace sphlume::aquagpusph {

Run::Run(Description description, int dims, Device& device, const Ranks& ranks, HtmlLog& log)
    : context_(std::move(description), dims, device, ranks), log_(log), saver_(context_) {
  context_.number_particles();
  build_tools(context_);
  Mistakes mistakes;
  for (size_t k = 0; k < context_.sets.size(); ++k)
    mistakes.attempt([&] { load_particles(context_.description.sets[k].load, context_.sets[k], context_); });
  for (const Element& option : context_.description.options) mistakes.attempt([&] { apply(option); });
  mistakes.raise();
  server().observer = [this](const Tool& tool) {
    context_.reached.emplace_back(&tool, context_.since_start.seconds());
  };
  server().clock.t = frame_time_ = static_cast<float>(context_.number("t"));
  frame_iter_ = context_.number("iter");
  server().clock.steps = static_cast<std::uint64_t>(frame_iter_);
  first_removed_ = removed_ = count_removed();
  is_over_ = has_finished();
}

void Run::apply(const Element& option) {
  if (option.choice("name", {"End", "SimulationStop", "Output"}) != "Output") {
    const char kind = option.choice("type", {"Time", "T", "Steps", "S", "Frames", "F"}).front();
    return context_.set(kind == 'T'   ? "end_t"
                        : kind == 'S' ? "end_iter"
                                      : "end_frame",
                        Context::plain_number(option, "value"));
  }
  const std::string type = option.choice("type", {"FPS", "IPF", "No"});
  if (type != "IPF")
    frames_per_second_ = type == "No" ? 0 : static_cast<float>(Context::plain_number(option, "value"));
  if (type != "FPS") steps_per_frame_ = type == "No" ? 0 : std::trunc(Context::plain_number(option, "value"));
}

bool Run::has_finished() {
  return std::ranges::any_of(std::array<std::string, 3>{"t", "iter", "frame"}, [&](const std::string& name) {
    return context_.number(name) >= context_.number("end_" + name);
  });
}

/// If so, it moves on.
bool Run::is_frame_due() {
  const auto t = static_cast<float>(context_.number("t"));
  const double iter = context_.number("iter");
  if (t < 0) {
    context_.set("iter", 0);
    return false;
  }
  const bool is_first =
      (frames_per_second_ > 0 || steps_per_frame_ > 0) && context_.number("frame") == 0 && iter == 1;
  const bool by_time = !is_first && frames_per_second_ > 0 && t - frame_time_ >= 1 / frames_per_second_;
  if (!is_first && !by_time && !(steps_per_frame_ > 0 && iter - frame_iter_ >= steps_per_frame_))
    return false;
  // In single precision, a short interval may add nothing to a late time.
  frame_time_ =
      by_time ? std::max(frame_time_ + 1 / frames_per_second_, std::nextafter(frame_time_, HUGE_VALF)) : t;
  frame_iter_ = iter;
  context_.set("frame", context_.number("frame") + 1);
  return true;
}

bool Run::save_if_due() {
  if (is_over_ || (!is_frame_due() && !has_finished())) return false;
  save();
  is_over_ = has_finished();
  return true;
}

void Run::step() {
  const Stopwatch watch;
  context_.reached.clear();
  try {
    server().run(Phase::steps);
  } catch (const RunError&) {
    log_failure();
    const auto& switches = context_.description.switches;
    try {
      if (!switches.contains("SaveOnFail") || is_true(switches.at("SaveOnFail"), "value")) saver_.save(false);
      saver_.wait();
    } catch (const RunError& error) {
      spdlog::error("The failing state was not saved: {}", error.what());
    }
    throw;
  }
  server().clock.t = context_.number("t");
  server().clock.steps = static_cast<std::uint64_t>(context_.number("iter"));
  if (has_finished()) server().device.finish();
  ++steps_;
  loop_seconds_ += watch.seconds();
}

/// In the lines that scripts search AQUAgpusph's logs for.
void Run::log_failure() {
  const Tool* failed = context_.reached.back().first;
  for (const Element& tool : context_.description.tools) {
    if (failed->type != "assert" || to_string(tool.where) != to_string(failed->where) ||
        tool.at("name").value != failed->name)
      continue;
    log_.add("ERROR",
             fmt::format(R"((Assert::_solve): Assertion error. The expression "{}" on tool "{}" is false)",
                         tool.get("condition", "").value, failed->name));
    break;
  }
  log_.add("ERROR",
           fmt::format(R"((CalcServer::exec_status_check): Tool "{}" exited with the error code -1.)",
                       failed->name));
  bool is_later = false;
  for (const auto& tool : server().tools(Phase::steps)) {
    if (is_later && !tool->type.empty())
      log_.add("WARNING",
               fmt::format(R"((CalcServer::solver): Skipping "{}" due to dependency errors.)", tool->name));
    is_later = is_later || tool.get() == failed;
  }
}

/// AQUAgpusph's presets give a particle that they take out of the flow an `imove` of -255 or less.
size_t Run::count_removed() {
  const Variable* flags = server().variables.find("imove");
  if (flags == nullptr || flags->is_scalar() || flags->type != Type{Number::i32}) return 0;
  return std::ranges::count_if(
      server().device.download<std::int32_t>(flags->buffer, std::min(flags->length, particles())),
      [](std::int32_t flag) { return flag <= -255; });
}

void Run::save() {
  saver_.save(true);
  const size_t removed = count_removed();
  if (removed > std::max(removed_, first_removed_)) {
    spdlog::warn(
        "By t = {:.6g} s, {} particles are lost: they have left the domain, or gone through an outlet.",
        context_.number("t"), removed - first_removed_);
  }
  removed_ = removed;
}

void Run::close() {
  if (!is_over_ && steps_ > 0) save();
  saver_.wait();
}

std::string Run::screen() const {
  std::string text;
  for (const std::string& line : context_.screen) text += line.empty() ? "" : line + "\n";
  return text;
}

}  // namespace sphlume::aquagpusph
