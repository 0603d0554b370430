#include "scene/shapes.hpp"

#include <fmt/format.h>

#include <numeric>
#include <sstream>

#include "case/givens.hpp"
#include "case/schema.hpp"
#include "geometry/surfaces.hpp"
#include "geometry/vessels.hpp"
#include "scene/mesh_file.hpp"
#include "scene/point_formula.hpp"
#include "scene/terrain.hpp"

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

void require_3d(const Element& element, int dims, const char* instead) {
  if (dims == 2)
    throw CaseError(element.where,
                    fmt::format("<{}> is for a case in 3D. In 2D, use {}.", element.name, instead));
}

Form read_box(const Element& element, Variables& variables) {
  Form form{.box = {variables.point(element.at("min")), variables.point(element.at("max"))}};
  check_bounds(form.box, element.where, variables.dims());
  if (element.name != "Region") return form;
  form.inside = [where = std::make_shared<PointFormula>(element.at("where"), std::nullopt, variables)](
                    const Point& point) { return (*where)(point)[0] != 0; };
  return form;
}

Form read_cylinder(const Element& element, Variables& variables) {
  require_3d(element, variables.dims(), "<Sphere> for a disc");
  const Point from = variables.point(element.at("from"));
  const Point to = variables.point(element.at("to"));
  if (from == to)
    throw CaseError(element.where, "'from' and 'to' are the centres of its two ends, and must differ.");
  return Form::cylinder(from, to, variables.positive(element, "radius"));
}

Form read_polygon(const Element& element, Variables& variables) {
  const bool is_flat = variables.dims() == 2;
  if (is_flat && (element.has("along") || element.has("min") || element.has("max"))) {
    throw CaseError(element.where, "in 2D a polygon is not extruded. Remove 'along', 'min' and 'max'.");
  }
  const auto [corners, across] = read_corners(element, variables);
  const Bounds box = bounds_of(corners);
  if (corners.size() < 3 || !std::isnormal(box.side((across + 1) % 3) * box.side((across + 2) % 3))) {
    throw CaseError(
        element.where,
        R"(a polygon needs three or more points that enclose an area, as in points="0, 0; 1, 0; 1, 0.5".)");
  }
  if (is_flat) return Form::prism(corners, across, 0, 0);
  Form form =
      Form::prism(corners, across, variables.number(element.at("min")), variables.number(element.at("max")));
  check_bounds(form.box, element.where, 3);
  return form;
}

Form read_form(const Element& element, const Resolution& resolution, const Element& parent,
               Variables& variables, GivenValues& given) {
  if (element.name == "Sphere")
    return Form::sphere(variables.point(element.at("center")), variables.positive(element, "radius"),
                        variables.dims());
  if (element.name == "Cylinder") return read_cylinder(element, variables);
  if (element.name == "Polygon") return read_polygon(element, variables);
  if (element.name == "Terrain")
    return read_terrain(element, resolution, parent, variables, given.raster_checksums);
  return element.name == "Mesh" ? read_mesh(element, resolution.spacing, parent, variables)
                                : read_box(element, variables);
}

/// A solid may be thinner than half a spacing, and still gets a layer.
Shape read_shape(const Element& element, const Resolution& resolution, const Element& parent,
                 Variables& variables, GivenValues& given) {
  const int dims = variables.dims();
  const Form form = read_form(element, resolution, parent, variables, given);
  const bool is_solid =
      component_of(parent).has_solid_shapes() || component_of(parent).place == Component::Place::region;
  const bool is_vessel = element.name == "Tank" || element.flag("hollow");
  if (element.has("open") && !is_vessel)
    throw CaseError(element.where, R"('open' is for a vessel. Add hollow="true".)");
  Shape shape = is_vessel
                    ? form.vessel(dims, resolution.spacing, resolution.wall_layers, open_sides(element, dims))
                    : form.solid(dims, resolution.spacing, is_solid ? 1 : 0);
  shape.where = element.where;
  const auto [about, axis] = Pivot::read(element, element.has("rotate"), variables);
  shape.move(Pose::moved(axis, about, variables.number(element.get("rotate", "0")),
                         variables.point(element.get("translate", "0"))));
  return shape;
}

Shape read_cloud(const Element& element, const Resolution& resolution, Variables& variables,
                 GivenValues& given, const Ranks& ranks) {
  Cloud cloud{.spacing = resolution.spacing, .first_row = given.rows};
  const std::vector<Point> own = read_particle_file(element, resolution.periods, variables, given, ranks);
  // Any rank may ask whether a shape holds any point, so each needs all the positions.
  const std::vector<size_t> counts = ranks.all_gather(own.size());
  cloud.own_begin = std::reduce(counts.begin(), counts.begin() + ranks.rank());
  cloud.own_end = cloud.own_begin + own.size();
  cloud.points = ranks.join(own);
  Shape shape = Shape::around(std::move(cloud), variables.dims());
  shape.where = element.where;
  return shape;
}

}  // namespace

std::pair<std::vector<Point>, int> read_corners(const Element& element, Variables& variables) {
  const int across = variables.dims() == 2 ? 2 : element.choice("along", {"y", "x", "z"}).front() - 'x';
  return {read_corners(element.at("points"), across, variables), across};
}

Pivot Pivot::read(const Element& element, bool turns, Variables& variables) {
  Pivot pivot{variables.point(element.get("about", "0"))};
  if (variables.dims() == 2 && element.has("axis"))
    throw CaseError(element.where, "in 2D all turns are in the plane. Remove 'axis'.");
  if (variables.dims() == 2 || !turns) return pivot;
  if (!element.has("axis"))
    throw CaseError(element.where, R"(in 3D a turn needs its 'axis', such as "y" or "0, 1, 0".)");
  pivot.axis = read_direction(element, "axis", variables);
  return pivot;
}

Point read_direction(const Element& element, const std::string& attribute, Variables& variables) {
  const Point direction = variables.point(spell_out_axis(element.at(attribute), variables.dims()));
  if (norm(direction) == 0)
    throw CaseError(element.where, fmt::format("'{}' is a direction, and cannot be zero.", attribute));
  return unit(direction);
}

std::vector<Point> read_corners(const Text& text, int across, Variables& variables) {
  std::vector<Point> corners;
  std::istringstream list(text.value);
  for (std::string item; std::getline(list >> std::ws, item, ';');) {
    Numbers corner = variables.evaluate(Text{item, text.where}, Type::vector(2));
    corner.insert(corner.begin() + across, 0);
    corners.push_back({corner[0], corner[1], corner[2]});
  }
  return corners;
}

void check_bounds(const Bounds& bounds, const Location& where, int dims) {
  for (int axis = 0; axis < dims; ++axis) {
    if (bounds.side(axis) > 0) continue;
    throw CaseError(
        where,
        fmt::format("'min' must be below 'max' on every axis, but on {} they are {} and {}.{}", "xyz"[axis],
                    bounds.min[axis], bounds.max[axis],
                    bounds.side(axis) == 0 ? " For a plate, give any thickness, such as 0.0001." : ""));
  }
}

Shapes read_shapes(const Element& parent, const Resolution& resolution, Variables& variables,
                   GivenValues& given, const Ranks& ranks) {
  Shapes shapes;
  Shapes holes;
  for (const Element& child : parent.children) {
    if (child.name == "Subtract") {
      for (const Shape& hole : read_shapes(child, resolution, variables, given, ranks)) holes.push_back(hole);
    } else if (child.name == "Particles") {
      shapes.push_back(read_cloud(child, resolution, variables, given, ranks));
    } else if (child.name == "Fill") {
      shapes.push_back({.where = child.where,
                        .lattice = {variables.dims()},
                        .level = variables.number(child.at("level"))});
    } else if (is_shape(child)) {
      shapes.push_back(read_shape(child, resolution, parent, variables, given));
    }
  }
  if (shapes.empty() && (fill_of(parent) != Fill::volume || !holes.empty())) {
    throw CaseError(
        parent.where,
        fmt::format("<{}> has no shape. Give it one, such as a Box, Sphere or Mesh.", parent.name));
  }
  for (Shape& shape : shapes) {
    shape.holes = holes;
    if (component_of(parent).has_solid_shapes()) patch_remains(shape);
  }
  join_vessels(shapes);
  return shapes;
}

}  // namespace sphlume
