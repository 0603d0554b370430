#include "io/probe_rows.hpp"

#include <algorithm>

namespace sphlume {

ProbeRows::ProbeRows(const OutputPlan& plan, CalcServer& server) {
  const OutputPlan* own = &plan;
  for (CalcServer* each : server.levels()) {
    if (each == &server || !own->probes.reads().empty()) {
      Share& level = levels_.emplace_back(Share{*each, own->probes, {plan.probe_interval}, {}});
      each->after_step = [&level] {
        if (level.due.take(level.server.clock.t)) level.sample();
      };
    }
    own = own->finer.get();
  }
}

void ProbeRows::Share::sample() {
  if (server.level() > 0) server.run(Phase::probes);
  samples.push_back(columns.row(server));
}

double ProbeRows::Share::at(double t, size_t column) const {
  const auto after =
      std::ranges::find_if(samples, [&](const Numbers& sample) { return sample.front() >= t; });
  if (after == samples.end()) return samples.back()[column];
  if (after == samples.begin() || after->front() == t) return (*after)[column];
  const Numbers& before = *std::prev(after);
  return std::lerp(before[column], (*after)[column],
                   (t - before.front()) / (after->front() - before.front()));
}

std::vector<Numbers> ProbeRows::take() {
  const Clock& clock = levels_.front().server.clock;
  levels_.front().sample();
  for (size_t k = 1; k < levels_.size(); ++k) {
    Share& level = levels_[k];
    const bool is_closing = has_begun_ && (level.samples.size() == 1 || clock.over());
    if (has_begun_ ? !is_closing || level.samples.back().front() == level.server.clock.t
                   : !level.due.take(clock.t))
      continue;
    level.server.take_scalars(*level.server.coarser);
    level.sample();
  }
  std::vector<Numbers> rows(levels_.back().samples.begin() + (has_begun_ ? 1 : 0),
                            levels_.back().samples.end());
  for (Numbers& row : rows) {
    for (size_t k = 0; k + 1 < levels_.size(); ++k) {
      for (size_t column = 1; column < row.size(); ++column)
        row[column] += levels_[k].at(row.front(), column);
    }
  }
  // The levels' clocks differ by rounding at the end.
  if (clock.over() && !rows.empty()) rows.back().front() = clock.t;
  for (Share& level : levels_) level.samples.erase(level.samples.begin(), level.samples.end() - 1);
  has_begun_ = true;
  return rows;
}

void ProbeRows::serialize(const State& state) {
  for (Share& level : levels_) {
    const State own = state.at(std::to_string(level.server.level()));
    Numbers last = level.samples.empty() ? Numbers() : level.samples.back();
    has_begun_ = own.serialize("due", level.due.last) && own.serialize("sample", last) && !last.empty();
    if (state.is_loading() && has_begun_) level.samples = {last};
  }
}

}  // namespace sphlume
