#include "terrain/marks.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "geometry/shape.hpp"

namespace sphlume {
namespace {

/// In metres of the site: 0, -1 or 255 is suspect only this far from all the ground, and 99 or 999 only this
/// far from the ground beside it.
constexpr double plain_mark_gap = 100;
constexpr double earthly_mark_step = 50;
/// No ground has a step of so many metres that is so steep.
constexpr double impossible_step = 2000;
constexpr double impossible_slope = 10;
/// A step is out of proportion at so many times the ground's greatest, or so many times its mean.
constexpr double times_greatest_step = 3;
constexpr double times_mean_step = 10;
/// Rounding to whole numbers makes steps of 1 in ground that is nearly level.
constexpr double least_step = 1;

/// The range of some heights.
struct Span {
  double low = HUGE_VAL, high = -HUGE_VAL;

  void include(double height) {
    low = std::min(low, height);
    high = std::max(high, height);
  }
  [[nodiscard]] bool empty() const { return low > high; }
  /// 0 within it, and infinite if it is empty.
  [[nodiscard]] double distance_to(double height) const {
    return std::max({low - height, height - high, 0.0});
  }
};

/// One that stands for a missing height in some files, and is a common height in others.
bool is_plain_mark(double number) {
  return is_same_number(number, 0) || is_same_number(number, -1) || is_same_number(number, 255);
}

double width_of(const Footprint& facet) {
  const Bounds box = bounds_of(facet);
  return std::max(box.side(0), box.side(1));
}

struct Suspects {
  /// The heights that may be marks.
  std::set<double> heights;
  std::optional<Stray> blend;
};

Suspects find_suspects(const Ground& ground, const HeightCoding& coding, std::optional<double> given,
                       double metre) {
  Suspects suspects;
  std::set<double> plain;
  Span others;
  ground.for_each_facet([&](const Footprint& facet) {
    Span own;
    for (const auto& [x, y, height] : facet) {
      if (height == given) continue;
      own.include(height);
      const double number = coding.number_of(height);
      if (looks_like_mark(number)) {
        suspects.heights.insert(height);
      } else if (is_plain_mark(number)) {
        plain.insert(height);
      } else {
        others.include(height);
      }
    }
    const double step = own.high - own.low;
    if (suspects.blend || step < impossible_step * metre || step < impossible_slope * width_of(facet)) return;
    const auto [near, far] =
        std::abs(own.low) < std::abs(own.high) ? std::pair(own.low, own.high) : std::pair(own.high, own.low);
    const Point& place = *std::ranges::find(facet, far, [](const Point& corner) { return corner[2]; });
    suspects.blend = {
        .number = coding.number_of(far), .place = place, .beside = coding.number_of(near), .is_blend = true};
  });
  // Ground with just one other height was drawn, as a block on a floor.
  if (others.low >= others.high) return suspects;
  for (const double height : plain) {
    if (others.distance_to(height) > plain_mark_gap * metre) suspects.heights.insert(height);
  }
  return suspects;
}

/// The greatest step from a suspect to the ground beside it.
struct Cliff {
  double step = -1;
  Point place{};
  double beside = NAN;
  /// That of the facet in the plan.
  double width = 0;
};

/// What the ground is like without the suspects, and how each of those meets it.
struct Relief {
  Span heights;
  /// Of the differences of height within a facet.
  double greatest_step = 0, sum_of_steps = 0, steps = 0;
  std::map<double, Cliff> cliffs;

  void add(const Footprint& facet, std::optional<double> given) {
    Span own;
    int corners = 0;
    for (const auto& [x, y, height] : facet) {
      if (height == given || cliffs.contains(height)) continue;
      own.include(height);
      heights.include(height);
      ++corners;
    }
    if (corners > 1) {
      greatest_step = std::max(greatest_step, own.high - own.low);
      sum_of_steps += own.high - own.low;
      ++steps;
    }
    for (const Point& corner : facet) {
      const auto found = cliffs.find(corner[2]);
      const double step = own.empty() ? 0 : own.distance_to(corner[2]);
      if (found == cliffs.end() || step <= found->second.step) continue;
      found->second = {step, corner, own.empty() ? NAN : std::clamp(corner[2], own.low, own.high),
                       width_of(facet)};
    }
  }

  /// `grain` is the least step that means anything.
  [[nodiscard]] bool has_no_place_for(double height, double grain) const {
    const double usual_step = std::min(greatest_step, times_mean_step * sum_of_steps / std::max(steps, 1.0));
    if (heights.distance_to(height) > times_greatest_step * std::max(usual_step, grain)) return true;
    return greatest_step > 0 && cliffs.at(height).step > times_greatest_step * std::max(greatest_step, grain);
  }
};

}  // namespace

bool looks_like_mark(double number) {
  static constexpr auto marks =
      std::to_array<double>({99, 99.9, 99.99, 99.999, 999, 999.9, 999.99, 8888, 9999, 9999.9, 9999.99, 99999,
                             999999, 9999999, 32767, 32768, 65535});
  return std::ranges::any_of(marks, [&](double mark) { return is_same_number(std::abs(number), mark); });
}

std::vector<Stray> find_strays(const Ground& ground, const HeightCoding& coding,
                               std::optional<double> given_height, double metre) {
  const Suspects suspects = find_suspects(ground, coding, given_height, metre);
  Relief relief;
  for (const double height : suspects.heights) relief.cliffs[height] = {};
  if (!relief.cliffs.empty())
    ground.for_each_facet([&](const Footprint& facet) { relief.add(facet, given_height); });
  const double unit = std::abs(coding.factor);
  std::vector<Stray> strays;
  for (const auto& [height, cliff] : relief.cliffs) {
    if (!relief.has_no_place_for(height, least_step * unit)) continue;
    const double number = coding.number_of(height);
    // Among sparse points on a hillside, the lowest is far under all others.
    if (is_plain_mark(number) && cliff.step < cliff.width) continue;
    // Real ground, or a wall that was drawn into it, may well be at -99 or at 999.
    const bool is_unearthly = number < -998 || number > 9998;
    const double distance = relief.heights.empty() ? 0 : relief.heights.distance_to(height);
    if (!is_unearthly && std::max(cliff.step, distance) <= earthly_mark_step * metre) continue;
    const bool is_far = distance > unit * std::abs(number) / 2;
    strays.push_back({number, cliff.place, coding.number_of(cliff.beside), is_unearthly && is_far});
  }
  if (suspects.blend) strays.push_back(*suspects.blend);
  return strays;
}

}  // namespace sphlume
