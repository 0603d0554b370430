// Frames as VTU, through the module in src/vtu.
#include <cerrno>
#include <cstring>

#include "core/files.hpp"
#include "io/frame_formats.hpp"

namespace sphlume {
namespace {

template <class Function>
Function* in_module(const char* name, const Location& wanted_at) {
  return reinterpret_cast<Function*>(module_function("vtu.so", name, "VTU files need VTK", wanted_at));
}

}  // namespace

void require_vtu(const Location& wanted_at) { in_module<void()>("sphlume_write_vtu", wanted_at); }

void write_vtu(const std::filesystem::path& path, const SetFrame& frame, VtuLayout layout) {
  if (!in_module<bool(const char*, const SetFrame&, VtuLayout)>("sphlume_write_vtu", {})(path.c_str(), frame,
                                                                                         layout))
    throw RunError(std::strerror(errno));
}

std::optional<FramePart> read_vtu(const std::filesystem::path& path, const Location& wanted_at,
                                  const Ranks& ranks) {
  FramePart part;
  const ChooseRows own_share = [&](size_t total) {
    part.total = total;
    part.first = ranks.share(total).first;
    return ranks.share(total);
  };
  const auto read = in_module<bool(const char*, const ChooseRows&, SetFrame&)>("sphlume_read_vtu", wanted_at);
  if (!read(path.c_str(), own_share, part.own)) return std::nullopt;
  return part;
}

}  // namespace sphlume
