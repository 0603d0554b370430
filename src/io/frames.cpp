#include "io/frames.hpp"

#include <fmt/format.h>

#include "core/files.hpp"
#include "io/frame_formats.hpp"
#include "io/series.hpp"

namespace sphlume {

namespace fs = std::filesystem;

fs::path Frames::series_path(const std::string& set) const {
  return folder_ / fmt::format("{}.{}.series", set, plan_.format);
}

std::string Frames::name_of(const std::string& set, size_t number) const {
  return fmt::format("frames/{}_{:05}.{}", set, number, plan_.format);
}

void Frames::write_series(const std::string& set) const {
  std::vector<std::pair<std::string, double>> frames;
  for (const double time : times_) frames.emplace_back(name_of(set, frames.size()), time);
  sphlume::write_series(series_path(set), frames);
}

void Frames::add() {
  wait();
  snapshot_.take(server_, plan_.fields);
  // ParaView shows only one of the frames that share a time.
  const double earliest = times_.empty() ? 0 : std::nextafter(times_.back(), HUGE_VAL);
  times_.push_back(std::max(server_.clock.t, earliest));
  writing_ = std::async(std::launch::async, [this] {
    const std::vector<ParticleSet>& sets = server_.particles.sets.all();
    for (size_t k = 0; k < sets.size(); ++k) {
      // The frame first, and then the series that names it, so that the series is always whole.
      replace_file(folder_ / name_of(sets[k].name, times_.size() - 1), [&](const fs::path& temporary) {
        if (plan_.format == "csv") return write_csv(temporary, snapshot_.set(k));
        if (plan_.format == "hdf") return write_vtkhdf(temporary, snapshot_.set(k), plan_.compress);
        write_vtu(temporary, snapshot_.set(k), plan_.compress ? VtuLayout::compressed : VtuLayout::raw);
      });
      write_series(sets[k].name);
    }
  });
}

void Frames::wait() {
  if (!writing_.valid()) return;
  try {
    writing_.get();
  } catch (const std::exception&) {
    times_.pop_back();
    throw;
  }
}

/// From the last back, so that what a killed run leaves of them has no gap.
void Frames::drop_later(const std::string& set) const {
  times_.empty() ? static_cast<void>(fs::remove(series_path(set))) : write_series(set);
  size_t end = times_.size();
  while (fs::exists(folder_ / name_of(set, end))) ++end;
  while (end-- > times_.size()) fs::remove(folder_ / name_of(set, end));
}

void Frames::keep(const State& state) {
  std::string format = plan_.format;
  state.keep("format", format);
  state.keep("times", times_);
  if (format != plan_.format && !times_.empty()) {
    state.refuse(
        fmt::format("the run's frames are {}, and the case now asks for {}. A series has one format.", format,
                    plan_.format));
  }
  if (!state.is_loading()) return;
  for (const ParticleSet& set : server_.particles.sets.all())
    state.afterwards([this, &set] { drop_later(set.name); });
}

}  // namespace sphlume
