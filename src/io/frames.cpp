#include "io/frames.hpp"

#include <fmt/format.h>

#include "io/frame_formats.hpp"
#include "io/series.hpp"
#include "io/shared_file.hpp"

namespace sphlume {

namespace fs = std::filesystem;

fs::path FrameWriter::series_path(const std::string& set) const {
  return folder_ / series_name(set, plan_.format);
}

std::string FrameWriter::name_of(const std::string& set, size_t number) const {
  return frame_name(set, number, plan_.format);
}

void FrameWriter::add() {
  wait();
  const auto& announce = server_.files.announce;
  for (const FrameSeries& set : plan_.series) {
    if (!announce) break;
    announce(series_name(set.name, plan_.format));
    announce(name_of(set.name, times_.size()));
  }
  snapshot_.take(server_, plan_);
  // ParaView shows only one of the frames that share a time.
  const double earliest = times_.empty() ? 0 : std::nextafter(times_.back(), HUGE_VAL);
  times_.push_back(std::max(server_.clock.t, earliest));
  // Only this thread may talk to other ranks.
  const bool is_alone = !server_.device.ranks.are_several();
  writing_ = std::async(is_alone ? std::launch::async : std::launch::deferred, [this] {
    for (const FrameSeries& series : plan_.series) write(series);
  });
  if (!is_alone) wait();
}

void FrameWriter::write(const FrameSeries& series) const {
  const Ranks& ranks = server_.device.ranks;
  const std::string& name = series.name;
  const Packing packing = plan_.compress ? Packing::compressed : Packing::plain;
  const FramePart frame = sort_across_ranks(snapshot_.frame_of(series.sets), packing, ranks);
  // The frame first, and then the series that names it, so that the series is always whole.
  replace_shared_file(folder_ / name_of(name, times_.size() - 1), ranks, [&](const fs::path& temporary) {
    if (plan_.format == "csv") return write_csv(temporary, frame, ranks);
    if (plan_.format == "hdf") return write_vtkhdf(temporary, frame, packing, ranks);
    write_vtu(temporary, frame, packing, ranks);
  });
  if (ranks.is_first()) list_frames(folder_, name, times_, plan_.format);
}

void FrameWriter::wait() {
  if (!writing_.valid()) return;
  try {
    writing_.get();
  } catch (const std::exception&) {
    times_.pop_back();
    throw;
  }
}

void FrameWriter::drop_later(const std::string& set) const {
  list_frames(folder_, set, times_, plan_.format);
  remove_frames(folder_, set, times_.size(), plan_.format);
}

void FrameWriter::serialize(const State& state) {
  std::string format = plan_.format;
  state.serialize("format", format);
  state.serialize("times", times_);
  if (format != plan_.format && !times_.empty()) {
    state.refuse(
        fmt::format("the run's frames are {}, and the case now asks for {}. A series has one format.", format,
                    plan_.format));
  }
  if (!state.is_loading()) return;
  for (const FrameSeries& set : plan_.series) state.afterwards([this, &set] { drop_later(set.name); });
}

}  // namespace sphlume
