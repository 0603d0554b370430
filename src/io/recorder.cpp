#include "io/recorder.hpp"

#include <utility>

namespace sphlume {

Recorder::Recorder(const std::filesystem::path& folder, const OutputPlan& plan, bool with_frames,
                   CalcServer& server)
    : frames(folder, plan, server),
      plan_(plan),
      with_frames_(with_frames),
      server_(server),
      frames_due_{plan.frame_interval},
      probes_due_{plan.probe_interval},
      totals_(folder / "totals.csv", plan.totals.headers()),
      probes_(folder / "probes.csv", plan.probes.headers()),
      bodies_(folder / "bodies.csv", plan.bodies.headers()) {
  if (server.finer != nullptr && !plan.probes.empty()) of_levels_.emplace(plan, server);
}

void Recorder::record() {
  write(frames_due_.take(server_.clock.t), probes_due_.take(server_.clock.t));
  server_.take_samples(false);
}

void Recorder::close(bool failed) {
  if (!failed) write(true, true);
  if (failed && with_frames_) frames.add();
  if (!failed) server_.take_samples(true);
  server_.close_samplers();
  wait();
}

void Recorder::wait() {
  wait_for_rows();
  frames.wait();
}

void Recorder::wait_for_rows() {
  if (bodies_written_.valid()) bodies_written_.get();
}

void Recorder::write(bool frame, bool probes) {
  if (!frame && !probes) return;
  const bool writes = server_.device.ranks.is_first();
  const std::uint64_t step = server_.clock.steps;
  if (frame && with_frames_ && std::exchange(last_frame_, step) != step) frames.add();
  if (std::exchange(last_totals_, step) != step) {
    server_.run(Phase::probes);
    if (writes) totals_.add(plan_.totals.row(server_));
    if (writes && !plan_.bodies.empty()) write_bodies();
  }
  if (!probes || plan_.probes.empty() || std::exchange(last_probes_, step) == step) return;
  if (!of_levels_ && writes) probes_.add(plan_.probes.row(server_));
  for (const Numbers& row : of_levels_ ? of_levels_->take() : std::vector<Numbers>()) {
    if (writes) probes_.add(row);
  }
}

void Recorder::write_bodies() {
  wait_for_rows();
  constexpr size_t most_at_once = 1000;
  if (plan_.bodies.headers().size() <= most_at_once) return bodies_.add(plan_.bodies.row(server_));
  bodies_written_ =
      std::async(std::launch::async, [this, row = plan_.bodies.take_row(server_)] { bodies_.add(row()); });
}

void Recorder::serialize(const State& state) {
  frames.serialize(state.at("frames"));
  state.serialize("frame_due", frames_due_.last);
  state.serialize("probes_due", probes_due_.last);
  state.serialize("frame_step", last_frame_);
  state.serialize("totals_step", last_totals_);
  state.serialize("probes_step", last_probes_);
  if (of_levels_) of_levels_->serialize(state.at("levels"));
  if (!server_.device.ranks.is_first()) return;
  totals_.serialize(state);
  if (!plan_.probes.empty()) probes_.serialize(state);
  if (!plan_.bodies.empty()) bodies_.serialize(state);
}

}  // namespace sphlume
