#include "run/run.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "core/files.hpp"
#include "io/checkpoint.hpp"
#include "particles/diagnostics.hpp"
#include "run/setup_file.hpp"
#include "setup/pipeline.hpp"

namespace sphlume {
namespace {

namespace fs = std::filesystem;

constexpr const char* checkpoint_name = "checkpoint.h5";

bool has_told_of_losses(const CalcServer& server) {
  return std::ranges::count(server.warnings, "lost", &Warning::kind) > 0;
}

/// For a file that the first rank has found or made.
void require_seen(const fs::path& path, const Ranks& ranks) {
  if (fs::exists(path)) return;
  throw CaseError({path.string()},
                  fmt::format("rank {} cannot see this file. With -o, name a folder that all machines share.",
                              ranks.rank()));
}

std::unique_ptr<Archive> open_earlier(const RunOptions& options, const Ranks& ranks) {
  if (ranks.is_first()) check_output_folder(options.folder, options.earlier);
  const fs::path path = options.folder / checkpoint_name;
  if (!ranks.any(ranks.is_first() && options.earlier == Earlier::resume && fs::exists(path))) return nullptr;
  require_seen(path, ranks);
  return open_checkpoint(path, ranks);
}

bool holds_state(const State& state) {
  std::uint64_t steps = 0;
  return state.at("clock").serialize("steps", steps);
}

SetUpOptions set_up_options(const RunOptions& options, Archive* earlier) {
  SetUpOptions wanted{.plain = options.plain, .trusted = true};
  if (earlier != nullptr && holds_state(State(*earlier))) recall_set_up(State(*earlier).at("case"), wanted);
  return wanted;
}

}  // namespace

Run::Run(CaseDescription description, Device& device, RunOptions options)
    : description_(std::move(description)),
      options_(std::move(options)),
      log_(fmt::format("Sphlume {} on {}", SPHLUME_VERSION, device.info().name)),
      earlier_(open_earlier(options_, device.ranks)),
      simulation_(set_up(description_, device, set_up_options(options_, earlier_.get()))),
      identity_(description_, simulation_),
      recorder_(options_.folder, simulation_.output, options_.frames, server()) {
  if (ranks().is_first()) {
    folder_.emplace(options_.folder, folder_use());
    server().files.announce = [this](const std::string& name) { folder_->add(name); };
  }
  server().files.folder = options_.folder;
  server().files.has_frames = options_.frames;
  if (earlier_) load(State(*earlier_));
}

FolderUse Run::folder_use() const {
  const OutputPlan& output = simulation_.output;
  FolderUse use{.files = {"run.log", "case.xml", "setup.json", "progress.json", "summary.json", "totals.csv"},
                .format = output.format,
                .numbered = server().files.numbered};
  if (options_.checkpoints) use.files.insert(checkpoint_name);
  if (!output.probes.empty()) use.files.insert("probes.csv");
  if (!output.bodies.empty()) use.files.insert("bodies.csv");
  for (const auto& [name, where] : server().files.claimed()) use.files.insert(name);
  // Resuming cuts the series back, even if it adds no frame.
  for (const FrameSeries& series : output.series) {
    if (options_.frames || earlier_) use.sets.push_back(series.name);
  }
  for (const fs::path& input : input_files(description_)) use.inputs.insert(fs::weakly_canonical(input));
  return use;
}

void Run::load(const State& state) {
  identity_.serialize(state.at("case"));
  const Clock& clock = server().clock;
  if (holds_state(state)) {
    // In format 1 the particles of openings were no columns, so those of a new run take their place.
    std::vector<ParticleStore::SetCopy> openings;
    for (size_t k = 0; k < description_.sets.size() && state.version() == 1; ++k) {
      if (is_face(description_.sets[k])) openings.push_back(server().particles.copy_set(k));
    }
    identity_.adopt_first_counts();
    serialize_progress(state);
    for (const auto& opening : openings) server().particles.replace_set(opening, server().scalars);
    saved_step_ = clock.steps;
  }
  const std::optional<Clock> finish = finish_of(options_.folder);
  is_done_already_ =
      clock.t > clock.end || clock.steps > clock.last_step ||
      (finish && (clock.stopped || finish->t >= clock.end || finish->steps >= clock.last_step));
  is_done_already_ = ranks().any(is_done_already_);
}

void Run::serialize_progress(const State& state) {
  server().serialize(state);
  if (simulation_.levels) simulation_.levels->serialize(state.at("levels"));
  recorder_.serialize(state.at("output"));
  state.serialize("loop_seconds", outcome.loop_seconds);
}

void Run::save() {
  if (!options_.checkpoints || saved_step_ == server().clock.steps) return;
  check_health(server().particles, server().scalars);
  recorder_.wait();
  if (folder_) folder_->flush();
  write_checkpoint(options_.folder / checkpoint_name, ranks(), [&](const State& state) {
    identity_.serialize(state.at("case"));
    serialize_progress(state);
  });
  saved_step_ = server().clock.steps;
  since_saved_ = {};
  spdlog::debug("Checkpoint at step {}, t = {}", server().clock.steps, server().clock.t);
}

/// A checkpoint with no state goes first, so that a run which is killed at any point from here on resumes.
void Run::start_afresh() {
  const fs::path checkpoint = options_.folder / checkpoint_name;
  if (options_.checkpoints) {
    write_checkpoint(checkpoint, Ranks(), [&](const State& state) { identity_.serialize(state.at("case")); });
  } else {
    folder_->remove(checkpoint_name);
  }
  folder_->remove_output();
}

void Run::ready_folder() {
  folder_->remove("summary.json");
  if (saved_step_) {
    for (const auto& change : earlier_->afterwards) change();
  } else {
    start_afresh();
  }
  folder_->tidy();
  if (!folder_->is_input("case.xml"))
    replace_file(options_.folder / "case.xml", to_xml(description_.flattened));
  write_setup(options_.folder, description_, simulation_.output, server());
}

void Run::prepare() {
  // No file is touched until every rank has got this far.
  ranks().together([] {});
  ranks().together([&] {
    if (!ranks().is_first()) return;
    folder_->lock();
    log_->open(options_.folder / "run.log", !earlier_);
  });
  ranks().together([&] { require_seen(options_.folder / "run.log", ranks()); });
  spdlog::debug("{}", describe_pipeline(simulation_.pipeline.plan));
  if (options_.earlier == Earlier::resume)
    spdlog::info("Resuming from step {}, t = {:.6g} s", server().clock.steps, server().clock.t);
  attempt([&] {
    ranks().together([&] {
      if (ranks().is_first()) ready_folder();
    });
    earlier_.reset();
    progress_.write(server(), options_.folder);
    if (!saved_step_) server().run(Phase::setup);
  });
}

void Run::record_start() {
  if (outcome.failure) return;
  attempt([&] {
    if (!saved_step_) {
      recorder_.record();
      recorder_.wait();
    }
    server().device.take_timings();
  });
  since_saved_ = {};
}

void Run::step() {
  const Clock& clock = server().clock;
  attempt([&] {
    // The step that reaches the end is cut short, so a longer run has to go on from before it. Should dt leap
    // past this guess, an earlier checkpoint leads to the same state.
    const double before = clock.t;
    if (clock.end - before <= 1.25 * last_dt_ ||
        ranks().any(since_saved_.seconds() >= options_.checkpoint_seconds))
      save();
    const Stopwatch watch;
    progress_.begin_step(server());
    if (simulation_.levels) simulation_.levels->follow_bodies(server());
    server().run(Phase::steps);
    last_dt_ = clock.t - before;
    check_losses();
    progress_.begin_output(server());
    if (clock.t < clock.end) recorder_.record();
    progress_.end_step(server(), options_.folder);
    if (clock.over()) server().device.finish();
    outcome.loop_seconds += watch.seconds();
  });
}

/// A few drops of spray do not count.
void Run::check_losses() {
  const ParticleStore& particles = server().particles;
  const auto lost = static_cast<double>(particles.lost());
  if (lost <= 0.001 * static_cast<double>(particles.total(Family::fluids)) || has_told_of_losses(server()))
    return;
  server().warn(
      "lost",
      fmt::format(
          "{} particles were lost by step {}, which is over a thousandth of the fluid; run.log says where. "
          "Close any gap in the walls or make them higher, or give a larger <Domain>, or an outlet where "
          "fluid is meant to leave.",
          particles.lost(), server().clock.steps));
}

void Run::close() {
  if (!outcome.failure) {
    attempt([&] {
      check_health(server().particles, server().scalars);
      if (server().clock.t < server().clock.end) save();
    });
  }
  attempt([&] { recorder_.close(outcome.failure.has_value()); });
  attempt([&] { progress_.write(server(), options_.folder); });
  attempt([&] { write_summary(options_.folder, server(), outcome); });
  if (!outcome.failure && server().particles.lost() > 0)
    spdlog::log(has_told_of_losses(server()) ? spdlog::level::info : spdlog::level::warn,
                "{} particles were lost; run.log says where.", server().particles.lost());
}

void Run::attempt(const std::function<void()>& work) {
  try {
    ranks().together(work);
  } catch (const std::exception& error) {
    if (outcome.failure) return;
    outcome.failure = server().clock.timed(error).what();
    spdlog::debug("The run failed: {}", *outcome.failure);
  }
}

}  // namespace sphlume
