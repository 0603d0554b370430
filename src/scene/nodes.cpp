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
void require_thickness(const Element& set, const Shapes& shapes, const std::vector<Point>& points,
                       double spacing) {
  const int dims = shapes.front().dims();
  const std::vector<Point> ways = ways_along_axes(dims);
  std::vector<std::uint32_t> inner;
  for (std::uint32_t node = 0; node < points.size(); ++node) {
    // Tries several chords through the node, each just under three spacings long.
    const auto goes_on = [&](const Point& way) {
      return std::ranges::any_of(std::array{1.48, 1.3, 1.66, 1.15, 1.81, 1.0, 1.96}, [&](double ahead) {
        return contains(shapes, along(points[node], way, ahead * spacing)) &&
               contains(shapes, along(points[node], way, (ahead - 2.96) * spacing));
      });
    };
    if (std::ranges::all_of(ways, goes_on)) inner.push_back(node);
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

/// Nodes that are near each other have a bond, whatever is between them.
void require_no_slit(const Element& set, const Shapes& shapes, const std::vector<Point>& points,
                     double spacing) {
  const int dims = shapes.front().dims();
  const auto is_in_slit = [&](const Point& point, const Point& across) {
    const Point side = dims == 2 ? Point{-across[1], across[0], 0} : tangents(across)[0];
    const std::array sides{side, dims == 2 ? side : cross(across, side)};
    return !contains(shapes, point) && std::ranges::all_of(sides, [&](const Point& way) {
      return !contains(shapes, along(point, way, spacing)) && !contains(shapes, along(point, way, -spacing));
    });
  };
  std::vector<std::uint32_t> all(points.size());
  std::iota(all.begin(), all.end(), 0);
  const PointTree tree(points, all);
  for (const std::uint32_t node : all) {
    tree.for_each_near(
        points[node], points[node], 1.36 * spacing, [&](std::uint32_t other, double /*fraction*/) {
          if (other <= node) return;
          const Point bond = between(points[node], points[other]);
          for (const double part : {0.23, 0.37, 0.51, 0.65, 0.79}) {
            const Point point = along(points[node], bond, part);
            if (!is_in_slit(point, unit(bond))) continue;
            throw CaseError(
                set.where,
                fmt::format("'{}' has a slit at {} that is too narrow for its spacing of {} m, and would "
                            "be welded shut. Give it a smaller 'spacing', or make its sides two solids.",
                            set.at("name").value, to_string(point, dims), spacing));
          }
        });
  }
}

/// How far the shapes are that way, or infinity if that is over so many spacings.
double distance_to(const Shapes& shapes, const Point& from, const Point& way, int spacings, double spacing) {
  const Inside is_inside = [&](const Point& point) { return contains(shapes, point); };
  for (int step = 1; step <= 4 * spacings; ++step) {
    if (is_inside(along(from, way, step * spacing / 4)))
      return find_crossing(is_inside, from, way, step * spacing / 4, 20);
  }
  return HUGE_VAL;
}

/// Returns whether the shapes hold the node, or come within a spacing of it.
bool hold(Cell& node, const Shapes& shapes, const Bounds& box, double number, double spacing) {
  const int dims = shapes.front().dims();
  if (!box.is_near(node.centre, dims, spacing)) return false;
  if (contains(shapes, node.centre)) {
    node = {.centre = node.centre, .volume = node.volume, .root = number};
    return true;
  }
  // Where a plane cuts the axes gives its normal.
  std::vector<Point> ways = ways_along_axes(dims);
  Point normal{};
  for (const Point& way : ways)
    normal = along(normal, way, 1 / distance_to(shapes, node.centre, way, 4, spacing));
  if (norm(normal) > 0) ways.push_back(unit(normal));
  bool is_near = false;
  for (const Point& way : ways) {
    const double distance = distance_to(shapes, node.centre, way, 1, spacing);
    is_near = is_near || distance < HUGE_VAL;
    if (distance < (node.root > 0 ? node.inset : HUGE_VAL))
      node = {.centre = node.centre, .volume = node.volume, .normal = way, .inset = distance, .root = number};
  }
  return is_near;
}

}  // namespace

Nodes fill_nodes(const Element& set, const Resolution& resolution, Variables& variables) {
  for (const Element& child : set.children) {
    if (child.name == "Tank" || child.flag("hollow"))
      throw CaseError(child.where,
                      "a solid that bends needs walls of a given thickness. Write a whole shape, and "
                      "<Subtract> its inside.");
  }
  GivenValues none;
  const Shapes shapes = read_shapes(set, resolution, variables, none, Ranks());
  constexpr double most_nodes = 2e8;
  Surroundings around{.periods = resolution.periods};
  std::vector<Cell> nodes;
  bool has_cut_cells = shapes.size() > 1;
  for (const Shape& shape : shapes) {
    if (shape.candidate_cells() > most_nodes) {
      throw CaseError(set.where,
                      fmt::format("at a spacing of {} m this solid has some {:.3g} nodes. Use a larger one.",
                                  resolution.spacing, shape.candidate_cells()));
    }
    FluidCells cells = fill_fluid(shape, around);
    has_cut_cells = has_cut_cells || cells.has_volume_other_than(shape.cell_volume());
    std::ranges::copy(CellSequence(std::move(cells)).to_vector(), std::back_inserter(nodes));
    around.taken.push_back(shape);
  }
  // A solid too thin for any node gets one, so that the check of thickness refuses it.
  if (nodes.empty()) nodes.push_back({.centre = bounds_of(shapes).min});
  std::vector<Point> points(nodes.size());
  std::ranges::transform(nodes, points.begin(), &Cell::centre);
  require_thickness(set, shapes, points, resolution.spacing);
  require_no_slit(set, shapes, points, resolution.spacing);
  for (size_t k = 0; k < set.children.size(); ++k) {
    const Element& child = set.children[k];
    if (component_of(child).place != Component::Place::hold) continue;
    const Shapes holder = read_shapes(child, resolution, variables, none, Ranks());
    const Bounds box = bounds_of(holder);
    bool holds_any = false;
    for (Cell& node : nodes)
      holds_any |= hold(node, holder, box, static_cast<double>(k + 1), resolution.spacing);
    if (holds_any) continue;
    throw CaseError(
        child.where,
        fmt::format("this <{}> holds nothing of '{}'. Make its shapes touch or overlap the solid's.",
                    child.name, set.at("name").value));
  }
  return {CellSequence(std::move(nodes)), has_cut_cells};
}

}  // namespace sphlume
