#include "setup/shapes.hpp"

#include <fmt/format.h>

#include "setup/point_formula.hpp"

namespace sphlume {
namespace {

std::array<bool, 6> open_sides(const Element& tank, int dims) {
  std::map<std::string, int> sides{
      {"left", 0}, {"right", 1}, {"bottom", 2 * dims - 2}, {"top", 2 * dims - 1}};
  if (dims == 3) sides.insert({{"front", 2}, {"back", 3}});
  std::array<bool, 6> open{};
  for (const Text& side : split_list(tank.get("open", ""))) {
    if (!sides.contains(side.value)) {
      std::vector<std::string> valid;
      valid.reserve(sides.size());
      for (const auto& [name, index] : sides) valid.push_back(name);
      throw CaseError(side.where,
                      fmt::format("a tank has no side '{}'. {}", side.value, suggest(side.value, valid)));
    }
    open[sides.at(side.value)] = true;
  }
  return open;
}

Shape read_shape(const Element& element, const Resolution& resolution, Variables& variables) {
  const int dims = variables.dims();
  const Bounds bounds{variables.point(element.at("min")), variables.point(element.at("max"))};
  check_bounds(bounds, element.where, dims);
  Shape shape = element.name == "Tank" ? Shape::tank(bounds, dims, resolution.spacing, resolution.wall_layers,
                                                     open_sides(element, dims))
                                       : Shape::box(bounds, dims, resolution.spacing);
  shape.where = element.where;
  if (element.name == "Region") {
    shape.inside = [where = std::make_shared<PointFormula>(element.at("where"), std::nullopt, variables)](
                       const Point& point) { return (*where)(point)[0] != 0; };
  }
  return shape;
}

Shape read_cloud(const Element& element, const Resolution& resolution, Variables& variables,
                 GivenValues& given) {
  Cloud cloud{.spacing = resolution.spacing, .first_row = given.rows};
  cloud.points = read_particle_file(element, resolution.periods, variables, given);
  Shape shape = Shape::around(std::move(cloud), variables.dims());
  shape.where = element.where;
  return shape;
}

}  // namespace

void check_bounds(const Bounds& bounds, const Location& where, int dims) {
  for (int axis = 0; axis < dims; ++axis) {
    if (bounds.side(axis) > 0) continue;
    throw CaseError(where,
                    fmt::format("'min' must be below 'max' on every axis, but on {} they are {} and {}.",
                                "xyz"[axis], bounds.min[axis], bounds.max[axis]));
  }
}

Shapes read_shapes(const Element& parent, const Resolution& resolution, Variables& variables,
                   GivenValues& given) {
  Shapes shapes;
  Shapes holes;
  for (const Element& child : parent.children) {
    if (child.name == "Subtract") {
      for (const Shape& hole : read_shapes(child, resolution, variables, given)) holes.push_back(hole);
    } else if (child.name == "Particles") {
      shapes.push_back(read_cloud(child, resolution, variables, given));
    } else {
      shapes.push_back(read_shape(child, resolution, variables));
    }
  }
  if (shapes.empty() && (parent.name != "Fluid" || !holes.empty())) {
    throw CaseError(parent.where,
                    fmt::format("<{}> has no shape. Give it a Box, Tank, Region or Particles.", parent.name));
  }
  for (Shape& shape : shapes) shape.holes = holes;
  return shapes;
}

}  // namespace sphlume
