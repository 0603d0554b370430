// From XYZ points to a grid, if they are the nodes of one, and else to triangles.
#include <fmt/format.h>

#include "core/files.hpp"
#include "geometry/shape.hpp"
#include "terrain/point_table.hpp"
#include "terrain/tin.hpp"

namespace sphlume {
namespace {

/// The points in the least box that holds the window and has points on the lines of its sides.
std::vector<Point> points_enclosing(const Bounds& window, const std::vector<SurveyPoint>& points) {
  Bounds box = everywhere;
  for (const auto& [place, line] : points) {
    for (int axis = 0; axis < 2; ++axis) {
      if (place[axis] < window.min[axis]) box.min[axis] = std::max(box.min[axis], place[axis]);
      if (place[axis] > window.max[axis]) box.max[axis] = std::min(box.max[axis], place[axis]);
    }
  }
  std::vector<Point> found;
  for (const auto& [place, line] : points) {
    if (within(box, place, 2)) found.push_back(place);
  }
  return found;
}

/// Leaves only points with a height.
void settle_gaps(std::vector<SurveyPoint>& points, const Survey& survey) {
  for (auto& [place, line] : points) {
    if (!std::isnan(place[2]) || survey.bridges_gaps || !within(survey.window, place, 2)) continue;
    if (!survey.gap_height) {
      throw CaseError(
          {path_beside(survey.file).string(), line},
          R"(this point has no height. Complete it, or leave such points out with gaps="interpolate".)" +
              survey.note_on_marks());
    }
    place[2] = *survey.gap_height;
  }
  std::erase_if(points, [](const SurveyPoint& point) { return std::isnan(point.place[2]); });
}

/// Points at one place, which follow one another, become one with their mean height.
std::vector<Point> merge_repeats(const std::vector<SurveyPoint>& points, const Survey& survey) {
  std::vector<Point> merged;
  for (size_t first = 0, next = 0; first < points.size(); first = next) {
    const Point& place = points[first].place;
    double rise = 0;
    for (; next < points.size() && points[next].place[0] == place[0] && points[next].place[1] == place[1];
         ++next) {
      const double height = points[next].place[2];
      rise += height - place[2];
      if (std::abs(height - place[2]) <= survey.height_slack || !within(survey.window, place, 2)) continue;
      throw CaseError(
          {path_beside(survey.file).string(), points[next].line},
          fmt::format("the place {} has a height of {:.6g} m here, and of {:.6g} m on line {}. Ground has "
                      "one height at each place, so remove one or move it aside.",
                      to_string(place, 2), height, place[2], points[first].line));
    }
    merged.push_back({place[0], place[1], place[2] + rise / static_cast<double>(next - first)});
  }
  return merged;
}

}  // namespace

Reading read_points(const Survey& survey) {
  PointWindow window(survey.window);
  const HeightCoding coding = read_point_table(survey, window);
  const Bounds& extent = window.extent;
  if (!extent.empty() &&
      clipped({extent.min, {extent.max[0], extent.min[1], 0}, extent.max, {extent.min[0], extent.max[1], 0}},
              survey.window)
          .empty())
    survey.refuse_window(extent);
  std::vector<SurveyPoint> points = window.take();
  if (std::optional<HeightGrid> grid = HeightGrid::of_points(points_enclosing(survey.window, points)))
    return {std::make_shared<HeightGrid>(std::move(*grid)), coding};
  settle_gaps(points, survey);
  auto tin = std::make_shared<Tin>(merge_repeats(points, survey), survey.window, survey.file.where);
  if (!tin->encloses_area())
    survey.refuse("has no points that enclose an area. It needs three or more that are not on one line.");
  return {tin, coding};
}

}  // namespace sphlume
