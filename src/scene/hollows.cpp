#include "scene/hollows.hpp"

#include <fmt/format.h>

#include <numbers>

#include "geometry/cut_cells.hpp"
#include "geometry/sealed_voids.hpp"
#include "scene/run_off.hpp"

namespace sphlume {
namespace {

/// A shape of fluid that has water round a hull, and how high that stands.
struct Sea {
  Shape* shape;
  const Element* fluid;
  double level;
};

/// A turn that takes `up` onto the last axis.
Pose set_upright(const Point& up, int dims) {
  Point vertical{};
  vertical[dims - 1] = 1;
  if (up == vertical) return {};
  if (dot(up, vertical) == 0) return Pose::moved(cross(up, vertical), {}, std::numbers::pi / 2, {});
  return Pose::moved(dims == 2 ? Point{0, 0, 1} : Point{1, 0, 0}, {}, std::numbers::pi, {});
}

/// Points scattered over a box. They find a layer that is too thin to hold the centres of cells.
class Samples {
 public:
  Samples(const Bounds& box, int dims, double spacing)
      : cells_(Lattice::fit(box, dims, spacing, 1)), per_cell_(1 + 8000 / cells_.size()) {}

  [[nodiscard]] double volume_of(const Inside& passes) const {
    double count = 0;
    for (size_t k = 0; k < size(); ++k) count += passes(point(k)) ? 1 : 0;
    return count / static_cast<double>(per_cell_) * cells_.cell_volume();
  }

  [[nodiscard]] bool any(const Inside& passes) const {
    for (size_t k = 0; k < size(); ++k) {
      if (passes(point(k))) return true;
    }
    return false;
  }

 private:
  [[nodiscard]] size_t size() const { return per_cell_ * cells_.size(); }
  [[nodiscard]] Point point(size_t k) const { return cells_.scattered(cells_.index(k % cells_.size()), k); }

  Lattice cells_;
  /// A small box gets several points in each cell.
  size_t per_cell_;
};

/// It finds a point quickly among thousands.
Shape as_one_shape(const Shapes& shapes, double spacing) {
  return {.lattice = Lattice::fit(bounds_of(shapes), shapes.front().dims(), spacing, 1),
          .inside = [all = ShapeUnion(shapes)](const Point& at) { return all.contains(at); }};
}

/// The shapes of one set, and the cells in and just round their box.
class Vessel {
 public:
  Vessel(size_t set, const Layout& layout, double spacing)
      : set_(set),
        layout_(layout),
        shapes_(layout.shapes[set]),
        spacing_(spacing),
        box_(bounds_of(shapes_)),
        cells_(Lattice::fit(box_, shapes_.front().dims(), spacing, 1)) {
    for (int face = 0; face < 2 * cells_.dims; ++face) cells_.extend(face / 2, face % 2, 1);
  }

  /// The top of the shape's water beside or under the box, if it has any there.
  [[nodiscard]] std::optional<double> level_round(const Shape& fluid) const {
    if (fluid.cloud || !overlap(Shape{.lattice = cells_}, fluid)) return std::nullopt;
    const Point& up = layout_.up;
    std::optional<Point> highest;
    for (size_t number = 0; number < cells_.size(); ++number) {
      const Index cell = cells_.index(number);
      if (!is_beside_or_under(cell)) continue;
      const Point at = cells_.centre(cell);
      if ((!highest || dot(at, up) > dot(*highest, up)) && has_water(fluid, at)) highest = at;
    }
    if (!highest) return std::nullopt;
    const Inside inside = [&](const Point& at) { return fluid.contains(at); };
    return dot(*highest, up) + find_crossing(inside, *highest, up, 2 * spacing_, 40);
  }

  [[nodiscard]] Shapes voids() const { return sealed_voids(shapes_, spacing_); }

  /// What it keeps water of this level out of, its sealed voids included. All ranks must ask.
  [[nodiscard]] std::optional<Shape> hollow_under(double level, Shapes voids, const Ranks& ranks) const {
    std::optional<Shape> pool = pool_under(level, ranks);
    if (voids.empty()) return pool;
    if (pool) voids.push_back(*pool);
    return as_one_shape(voids, spacing_);
  }

  [[nodiscard]] double water_in(const Shape& hollow, const Shape& fluid, double level) const {
    if (!overlap(hollow, fluid)) return 0;
    return volume_under(level, [&](const Point& at) { return hollow.contains(at) && has_water(fluid, at); });
  }

  [[nodiscard]] double solid_under(double level) const {
    return volume_under(level, [&](const Point& at) { return contains(shapes_, at); });
  }

 private:
  /// What it would hold by itself up to this level. That can miss a space which is narrower than a cell.
  [[nodiscard]] std::optional<Shape> pool_under(double level, const Ranks& ranks) const {
    const int vertical = cells_.dims - 1;
    const Pose upright = set_upright(layout_.up, cells_.dims);
    Shapes solids = closed_shapes();
    for (Shape& shape : solids) shape.move(upright);
    std::vector<Cell> plates = ranks.join(plates_in(layout_.cells[set_]));
    for (Cell& plate : plates)
      plate = {.centre = upright.turn(plate.centre), .normal = upright.turn(plate.normal)};
    std::optional<Shape> hollow = find_pool(level, std::nullopt, solids, plates, spacing_);
    if (!hollow) return std::nullopt;
    // A wave's crest may stand higher within the hull than round it.
    double& top = hollow->lattice.box.max[vertical];
    top = std::max(top, bounds_of(solids).max[vertical]);
    hollow->move(upright.inverse());
    return hollow;
  }

  [[nodiscard]] bool is_beside_or_under(const Index& cell) const {
    for (int axis = 0; axis < cells_.dims; ++axis) {
      if (cell[axis] == 0 && layout_.up[axis] >= 0) return true;
      if (cell[axis] == cells_.cells[axis] - 1 && layout_.up[axis] <= 0) return true;
    }
    return false;
  }

  [[nodiscard]] bool has_water(const Shape& fluid, const Point& at) const {
    return fluid.contains(at) && layout_.periods.wrap(at) == at && !layout_.solids.contains(at);
  }

  [[nodiscard]] double volume_under(double level, const Inside& holds) const {
    return Samples(box_, cells_.dims, spacing_).volume_of([&](const Point& at) {
      return dot(at, layout_.up) < level && holds(at);
    });
  }

  /// A hull that spans a period has no ends for water to come in by, so it gets a slab at each.
  [[nodiscard]] Shapes closed_shapes() const {
    Shapes shapes = shapes_;
    for (int axis = 0; axis < cells_.dims; ++axis) {
      if (!layout_.periods.along(axis) || box_.side(axis) < layout_.periods.length[axis] - spacing_ / 2)
        continue;
      for (const double start : {box_.min[axis] - 2 * spacing_, box_.max[axis]}) {
        Bounds slab = box_;
        slab.min[axis] = start;
        slab.max[axis] = start + 2 * spacing_;
        shapes.push_back({.lattice = Lattice::fit(slab, cells_.dims, spacing_, 1)});
      }
    }
    return shapes;
  }

  size_t set_;
  const Layout& layout_;
  const Shapes& shapes_;
  double spacing_;
  Bounds box_;
  Lattice cells_;
};

/// Of walls, only vessels and meshes with a cavity are looked into.
bool may_be_hollow(const Element& set, const Shapes& shapes) {
  const auto has_cavity = [](const Shape& shape) {
    return shape.cavity || (shape.repair && shape.repair->in_cavity);
  };
  if (fill_of(set) == Fill::shell) return std::ranges::any_of(shapes, has_cavity);
  if (fill_of(set) != Fill::rigid) return false;
  const Shape& first = shapes.front();
  return shapes.size() > 1 || first.inside || first.cavity || !first.holes.empty();
}

std::vector<Sea> seas_round(const Vessel& vessel, const std::vector<Element>& sets, Layout& layout) {
  std::vector<Sea> seas;
  for (size_t k = 0; k < sets.size(); ++k) {
    if (fill_of(sets[k]) != Fill::volume) continue;
    for (Shape& shape : layout.shapes[k]) {
      if (const std::optional<double> level = vessel.level_round(shape))
        seas.push_back({&shape, &sets[k], *level});
    }
  }
  return seas;
}

double top_of(const std::vector<Sea>& seas) { return std::ranges::max(seas, {}, &Sea::level).level; }

/// Moves the seas of the lightest fluid to `above`.
void set_lightest_aside(std::vector<Sea>& seas, std::vector<Sea>& above) {
  const auto weight = [](const Sea& sea) { return sea.shape->weight; };
  const double least = weight(std::ranges::min(seas, {}, weight));
  const auto is_lightest = [&](const Sea& sea) { return weight(sea) == least; };
  std::ranges::copy_if(seas, std::back_inserter(above), is_lightest);
  std::erase_if(seas, is_lightest);
}

/// A vessel's hollow, and the seas that would fill it.
struct Flooding {
  Shape space;
  std::vector<Sea> seas;
  /// Whether a lighter fluid is over its rim, and would not take the place of those seas.
  bool would_leave_void = false;
};

std::optional<Flooding> find_flooding(const Vessel& vessel, std::vector<Sea> seas, const Ranks& ranks) {
  if (seas.empty()) return std::nullopt;
  const Shapes voids = vessel.voids();
  // The rim may be in a lighter fluid, such as air.
  std::vector<Sea> above;
  for (; !seas.empty(); set_lightest_aside(seas, above)) {
    const double level = top_of(seas);
    const std::optional<Shape> space = vessel.hollow_under(level, voids, ranks);
    if (!space) continue;
    const auto reaches_in = [&](const Sea& sea) { return vessel.water_in(*space, *sea.shape, level) > 0; };
    std::erase_if(seas, std::not_fn(reaches_in));
    if (seas.empty()) break;
    return Flooding{*space, seas, !above.empty() && std::ranges::none_of(above, reaches_in)};
  }
  return std::nullopt;
}

Hollow measure_hollow(size_t set, const Vessel& vessel, const Flooding& flooding) {
  const double level = top_of(flooding.seas);
  Hollow hollow{.set = set,
                .space = flooding.space,
                .solid_volume = vessel.solid_under(level),
                .density = flooding.seas.front().shape->weight};
  for (const Sea& sea : flooding.seas) hollow.volume += vessel.water_in(hollow.space, *sea.shape, level);
  return hollow;
}

std::string written_name(const Element& set) { return set.get("copy_of", set.at("name").value).value; }

/// Whether the shape has fluid in the hollow.
bool is_in(const Shape& fluid, const Hollow& hollow, const ShapeUnion& solids) {
  const Shape& space = hollow.space;
  if (!overlap(space, fluid)) return false;
  const auto has_fluid = [&](const Point& own) {
    const Point at = space.pose.to_world(own);
    return space.contains(at) && fluid.contains(at) && !solids.contains(at);
  };
  return Samples(space.lattice.box, space.dims(), space.pitch(0)).any(has_fluid);
}

}  // namespace

void keep_hulls_dry(const CaseDescription& description, double spacing, Layout& layout, CalcServer& server) {
  const std::vector<Element>& sets = description.sets;
  std::set<std::string> told;
  std::map<Shape*, Shapes> holes;
  for (size_t k = 0; k < sets.size(); ++k) {
    if (!may_be_hollow(sets[k], layout.shapes[k])) continue;
    const bool is_wall = fill_of(sets[k]) == Fill::shell;
    const Vessel vessel(k, layout, spacing);
    std::vector<Sea> seas = seas_round(vessel, sets, layout);
    // A `Fill` says which of the walls' pools it means.
    if (is_wall && std::ranges::all_of(seas, [](const Sea& sea) { return sea.shape->level.has_value(); }))
      continue;
    const std::optional<Flooding> flooding = find_flooding(vessel, std::move(seas), server.device.ranks);
    if (!flooding) continue;
    if (!is_wall && !flooding->would_leave_void) {
      layout.hollows.push_back(measure_hollow(k, vessel, *flooding));
      for (const Sea& sea : flooding->seas) holes[sea.shape].push_back(flooding->space);
    } else if (told.insert(written_name(sets[k])).second) {
      const char* const remedy =
          flooding->would_leave_void
              ? "For the lighter fluid above to fill it, let a shape of that one reach down to the bed."
              : "Give the water as a <Fill>: with 'at' outside the vessel to keep that dry, or with no 'at' "
                "to have both full.";
      server.warn("case",
                  fmt::format("{}: '{}' stands in '{}', which cannot run into it, and yet it starts full. {}",
                              to_string(sets[k].where), written_name(sets[k]),
                              flooding->seas.front().fluid->at("name").value, remedy));
    }
  }
  for (const auto& [shape, spaces] : holes) shape->holes.push_back(as_one_shape(spaces, spacing));
}

std::optional<double> level_round(size_t set, const Layout& layout, double spacing) {
  if (layout.fluids.empty()) return std::nullopt;
  const Vessel vessel(set, layout, spacing);
  const double densest = std::ranges::max(layout.fluids, {}, &Shape::weight).weight;
  std::optional<double> level;
  for (const Shape& fluid : layout.fluids) {
    if (fluid.weight == densest) level = std::max(level, vessel.level_round(fluid));
  }
  return level;
}

ShapeUnion solids_for_depth(const Shape& fluid, const Layout& layout) {
  if (layout.hollows.empty()) return layout.solids;
  Shapes solids = layout.solids.shapes();
  for (const Hollow& hollow : layout.hollows) {
    if (!is_in(fluid, hollow, layout.solids)) solids.push_back(hollow.space);
  }
  return ShapeUnion(std::move(solids));
}

void warn_of_doubtful_hollows(const CaseDescription& description, const Layout& layout, CalcServer& server) {
  std::set<std::string> told;
  for (const Hollow& hollow : layout.hollows) {
    const Element& body = description.sets[hollow.set];
    Variable* const mass = server.variables.find(scope_of(body, hollow.set).qualify("mass"));
    if (mass == nullptr) continue;
    const double spare = server.variables.initial(*mass).front() / hollow.density - hollow.solid_volume;
    const auto fills_it = [&](const Shape& fluid) { return is_in(fluid, hollow, layout.solids); };
    // A small hollow makes less difference than the error of these volumes.
    const bool is_small = hollow.volume < 0.1 * hollow.solid_volume;
    if (is_small || std::abs(spare) > hollow.volume / 2 || std::ranges::any_of(layout.fluids, fills_it) ||
        !told.insert(written_name(body)).second)
      continue;
    server.warn(
        "case",
        fmt::format(
            "{}: '{}' starts dry inside, and so will rise; flooded, it would be nearer to balance. "
            "To flood it, add a <Fill> with 'at' in it to the fluid. If it is meant to be dry, write it "
            "at the draught that `check` gives, or give the water as a <Fill> with 'at' outside it.",
            to_string(body.where), written_name(body)));
  }
}

}  // namespace sphlume
