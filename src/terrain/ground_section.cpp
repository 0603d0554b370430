// The section of some ground, for a case in 2D.
#include <fmt/format.h>

#include "terrain/ground_form.hpp"

namespace sphlume {
namespace {

/// The heights of the ground along x, as points in the order of that.
struct Profile {
  std::vector<Point> points;

  [[nodiscard]] double height_at(double x) const {
    const auto after = std::ranges::lower_bound(points.begin() + 1, points.end() - 1, x, {},
                                                [](const Point& point) { return point[0]; });
    const Point& before = *std::prev(after);
    return std::lerp(before[1], (*after)[1], (x - before[0]) / ((*after)[0] - before[0]));
  }

  /// As in 3D, it leaves out those under which the solid ends at its side within a spacing.
  void cut_patches(double size, double spacing, const PatchVisitor& visit) const {
    for (size_t k = 1; k < points.size(); ++k) {
      const Point side = between(points[k - 1], points[k]);
      const Point inward = unit(cross(side, {0, 0, 1}));
      const auto count = static_cast<int>(std::ceil(norm(side) / size));
      for (int part = 0; part < count; ++part) {
        const Point centre = along(points[k - 1], side, (part + 0.5) / count);
        const double under = along(centre, inward, spacing)[0];
        if (under >= points.front()[0] && under <= points.back()[0])
          visit({centre, inward, norm(side) / count});
      }
    }
  }
};

/// Where the line starts or ends off the ground, the profile does not.
Profile sample_profile(const Ground& ground, const std::vector<Point>& line, double x, double spacing,
                       const Survey& survey) {
  constexpr double samples_per_spacing = 16;
  constexpr double most_samples_per_leg = 1 << 22;
  Profile profile;
  std::optional<Point> left_at;
  for (size_t leg = 1; leg < line.size(); ++leg) {
    const Point way{line[leg][0] - line[leg - 1][0], line[leg][1] - line[leg - 1][1], 0};
    const auto count = static_cast<int>(
        std::min(std::ceil(norm(way) / spacing * samples_per_spacing), most_samples_per_leg));
    for (int k = leg == 1 ? 0 : 1; k <= count && count > 0; ++k) {
      const Point place = along(line[leg - 1], way, 1.0 * k / count);
      const double height = ground.height_at(place);
      if (std::isnan(height)) {
        if (!profile.points.empty() && !left_at) left_at = place;
      } else if (left_at) {
        survey.refuse(
            fmt::format("has no ground at {}, in the middle of the section. Keep that within its edge.",
                        to_string(*left_at, 2)));
      } else {
        profile.points.push_back({x + norm(way) * k / count, height, 0});
      }
    }
    x += norm(way);
  }
  if (profile.points.size() < 2) survey.refuse_window(bounds_of(ground.footprint()));
  return profile;
}

Profile cut_profile(const Ground& ground, const Survey& survey, double spacing) {
  if (!survey.line.empty()) return sample_profile(ground, survey.line, 0, spacing, survey);
  const Bounds cut = bounds_of(clipped(ground.footprint(), survey.window));
  if (cut.empty()) survey.refuse_window(bounds_of(ground.footprint()));
  return sample_profile(ground, {cut.min, cut.max}, cut.min[survey.window.side(0) > 0 ? 0 : 1], spacing,
                        survey);
}

}  // namespace

Form section_of_ground(const Ground& ground, const Survey& survey, const GroundEnds& ends) {
  const auto profile = std::make_shared<const Profile>(cut_profile(ground, survey, ends.spacing));
  const Bounds surface = bounds_of(profile->points);
  const Bounds subsoil{{surface.min[0] + ends.reach(), ends.bottom.value_or(-HUGE_VAL) + ends.reach(), 0},
                       {surface.max[0] - ends.reach(), surface.min[1] - ends.reach(), 0}};
  const auto inside = [=](const Point& at) {
    const bool is_on_ground = at[0] >= surface.min[0] && at[0] <= surface.max[0];
    return at[1] <= (is_on_ground ? profile->height_at(at[0]) : ends.rim.value_or(-HUGE_VAL));
  };
  return {.box = ends.box_round(surface, 2, survey),
          .inside = inside,
          .patches = [profile, ends](
                         double size,
                         const PatchVisitor& visit) { profile->cut_patches(size, ends.spacing, visit); },
          .buried = [subsoil](const Point& at) { return within(subsoil, at, 2); },
          .is_bottomless = !ends.bottom};
}

}  // namespace sphlume
