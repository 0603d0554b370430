#include "scene/nodes.hpp"

#include <fmt/format.h>

#include <numeric>

#include "geometry/point_tree.hpp"

namespace sphlume {
namespace {

std::vector<Point> ways_along_axes(int dims) {
  std::vector<Point> ways(size_t{2} * dims);
  for (size_t k = 0; k < ways.size(); ++k) ways[k][k / 2] = k % 2 == 0 ? 1 : -1;
  return ways;
}

/// A thin part may be a few spacings long, as the tip of a wedge is.
void require_thickness(const Element& set, const Shapes& shapes, const std::vector<Cell>& nodes,
                       double spacing) {
  const int dims = shapes.front().dims();
  const std::vector<Point> ways = ways_along_axes(dims);
  std::vector<Point> points;
  std::vector<std::uint32_t> inner;
  for (const Cell& node : nodes) {
    const auto goes_on = [&](const Point& way) {
      return std::ranges::any_of(std::array{1.48, 1.3, 1.66, 1.15, 1.81, 1.0, 1.96}, [&](double ahead) {
        return contains(shapes, along(node.centre, way, ahead * spacing)) &&
               contains(shapes, along(node.centre, way, (ahead - 2.96) * spacing));
      });
    };
    if (std::ranges::all_of(ways, goes_on)) inner.push_back(points.size());
    points.push_back(node.centre);
  }
  const PointTree tree(points, inner);
  for (const Point& point : points) {
    bool is_near = false;
    for (const double radius : {2, 8}) {
      if (!is_near) tree.for_each_near(point, point, radius * spacing, [&](auto, auto) { is_near = true; });
    }
    if (is_near) continue;
    throw CaseError(
        set.where, fmt::format("'{}' is under three of its spacings of {} m thick at {}, so it cannot "
                               "bend rightly there. Give it a 'spacing' of a third of its thickness or less.",
                               set.at("name").value, spacing, to_string(point, dims)));
  }
}

/// Returns whether the shapes hold the node, or come within a spacing of it.
bool hold(Cell& node, const Shapes& shapes, double number, double spacing) {
  const Inside is_outside = [&](const Point& point) { return !contains(shapes, point); };
  if (!is_outside(node.centre)) {
    node = {.centre = node.centre, .volume = node.volume, .root = number};
    return true;
  }
  bool is_near = false;
  for (const Point& way : ways_along_axes(shapes.front().dims())) {
    constexpr int steps = 4;
    int step = 1;
    while (step <= steps && is_outside(along(node.centre, way, step * spacing / steps))) ++step;
    if (step > steps) continue;
    is_near = true;
    const double distance = find_crossing(is_outside, node.centre, way, step * spacing / steps, 20);
    if (node.root > 0 && node.inset <= distance) continue;
    node = {.centre = node.centre, .volume = node.volume, .normal = way, .inset = distance, .root = number};
  }
  return is_near;
}

}  // namespace

CellSequence fill_nodes(const Element& set, const Resolution& resolution, Variables& variables) {
  GivenValues none;
  const Shapes shapes = read_shapes(set, resolution, variables, none, Ranks());
  constexpr double most_nodes = 2e8;
  Surroundings around{.periods = resolution.periods};
  std::vector<Cell> nodes;
  for (const Shape& shape : shapes) {
    if (shape.candidate_cells() > most_nodes) {
      throw CaseError(set.where,
                      fmt::format("at a spacing of {} m this solid has some {:.3g} nodes. Use a larger one.",
                                  resolution.spacing, shape.candidate_cells()));
    }
    std::ranges::copy(CellSequence(fill_fluid(shape, around)).to_vector(), std::back_inserter(nodes));
    around.taken.push_back(shape);
  }
  if (nodes.empty()) nodes.push_back({.centre = bounds_of(shapes).min});
  require_thickness(set, shapes, nodes, resolution.spacing);
  for (size_t k = 0; k < set.children.size(); ++k) {
    const Element& child = set.children[k];
    if (component_of(child).place != Component::Place::hold) continue;
    const Shapes holder = read_shapes(child, resolution, variables, none, Ranks());
    bool holds_any = false;
    for (Cell& node : nodes) holds_any |= hold(node, holder, static_cast<double>(k + 1), resolution.spacing);
    if (holds_any) continue;
    throw CaseError(
        child.where,
        fmt::format("this <{}> holds nothing of '{}'. Make its shapes touch or overlap the solid's.",
                    child.name, set.at("name").value));
  }
  return CellSequence(std::move(nodes));
}

}  // namespace sphlume
