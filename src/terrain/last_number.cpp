#include "terrain/last_number.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/files.hpp"
#include "terrain/marks.hpp"

namespace sphlume {

void LastNumber::add(double height) {
  const double earlier = std::exchange(last_, height);
  if (!(std::abs(earlier) < largest_height) || looks_like_mark(earlier)) return;
  least_ = std::min(least_, std::abs(earlier));
  most_ = std::max(most_, std::abs(earlier));
}

void LastNumber::require_whole(const Location& last_line) const {
  // A lost digit leaves a tenth, or less.
  const bool is_stray = most_ > 0 && last_ == std::trunc(last_) && std::abs(last_) <= most_ / 10 &&
                        std::abs(last_) < least_ / 2;
  if (!is_stray || std::isdigit(open_file(last_line.file, last_line)->seekg(-1, std::ios::end).get()) == 0)
    return;
  throw CaseError(last_line,
                  fmt::format("the file ends within this line, at a height of {} that is unlike all the "
                              "others. If it is cut short, copy it again; if not, end the line.",
                              last_));
}

}  // namespace sphlume
