#include "scene/regions.hpp"

#include <fmt/format.h>

#include "case/schema.hpp"
#include "geometry/distance.hpp"

namespace sphlume {
namespace {

Point middle_of(const Bounds& box) { return along(box.min, between(box.min, box.max), 0.5); }

Bounds widened(Bounds box, double margin, int dims) {
  for (int axis = 0; axis < dims; ++axis) {
    box.min[axis] -= margin;
    box.max[axis] += margin;
  }
  return box;
}

/// How far from its shapes a level may have particles of fluid. It is negative if the region lacks that
/// level.
double extent_of(const RefinedRegion& region, int level, Variables& variables) {
  return variables.number({fmt::format("extent({})", level), region.where}, region.scope);
}

Pose start_of(const RefinedRegion& region, const Layout& base) {
  return region.host ? base.starts.at(*region.host) : Pose();
}

/// Within a distance of the region, where that starts.
Window round_start(const RefinedRegion& region, double distance, const Layout& base, int dims) {
  const Pose start = start_of(region, base);
  Window window{.box = start.to_world(widened(region.box, distance, dims))};
  for (int axis = 0; axis < dims; ++axis) {
    if (!base.periods.along(axis)) continue;
    window.box.min[axis] = -HUGE_VAL;
    window.box.max[axis] = HUGE_VAL;
  }
  const Point middle = start.to_world(middle_of(region.box));
  window.holds = [=, grid = region.distance, periods = base.periods](const Point& point) {
    Point offset = between(middle, point);
    for (int axis = 0; axis < dims; ++axis)
      offset[axis] = periods.along(axis) ? std::remainder(offset[axis], periods.length[axis]) : offset[axis];
    return grid->at(start.to_own(along(start.origin, offset, 1))) < distance;
  };
  return window;
}

Window box_window(Bounds box, const Periods& periods, int dims) {
  for (int axis = 0; axis < dims; ++axis) {
    const double start = periods.start[axis];
    if (!periods.along(axis) || (box.min[axis] >= start && box.max[axis] <= start + periods.length[axis]))
      continue;
    box.min[axis] = -HUGE_VAL;
    box.max[axis] = HUGE_VAL;
  }
  return {box, [=](const Point& point) { return within(box, point, dims); }};
}

/// Where it is written.
Point pivot_of_body(const Element& body, size_t set, Variables& variables) {
  Point pivot{};
  std::ranges::copy(
      variables.evaluate({"hinge", body.where}, Type::vector(variables.dims()), scope_of(body, set)),
      pivot.begin());
  return pivot;
}

Window union_of(const std::vector<Window>& windows) {
  Window all{Bounds::none(), [windows](const Point& point) {
               return std::ranges::any_of(windows, [&](const Window& each) { return each.holds(point); });
             }};
  for (const Window& each : windows) all.box.include(each.box);
  return all;
}

Window fluid_window(const RefinedRegions& regions, int level, const Layout& base, Variables& variables) {
  std::vector<Window> windows;
  for (const RefinedRegion& region : regions) {
    if (const double extent = extent_of(region, level, variables); extent > 0)
      windows.push_back(round_start(region, extent, base, variables.dims()));
  }
  return union_of(windows);
}

/// All that comes within `distance` of a box which moves with a solid: at any time for a wall, and so far for
/// a body.
Window round_course(size_t set, const Bounds& box, double distance, const RefinedRegions& regions,
                    const CaseDescription& description, const Layout& base, Variables& variables) {
  const int dims = variables.dims();
  if (fill_of(description.sets[set]) != Fill::rigid) {
    Bounds swept = Bounds::none();
    for (const Pose& pose : base.courses.at(set)) swept.include(pose.to_world(box));
    return box_window(widened(swept, distance, dims), base.periods, dims);
  }
  const Point pivot = pivot_of_body(description.sets[set], set, variables);
  double radius = 0;
  for (const Point& corner : corners_of(box)) radius = std::max(radius, norm(between(pivot, corner)));
  std::vector<Window> windows;
  for (const BodyStop& stop : regions.stops) {
    if (stop.body == set)
      windows.push_back(box_window(widened({stop.pivot, stop.pivot}, radius + distance + stop.leeway, dims),
                                   base.periods, dims));
  }
  return union_of(windows);
}

/// A solid or a zone needs particles wherever fluid of the level may come to, and a body may touch it.
Window solid_window(size_t set, const RefinedRegions& regions, const CaseDescription& description,
                    const Layout& base, CalcServer& server) {
  Variables& variables = server.variables;
  const std::vector<Element>& sets = description.sets;
  const double reach = 2 * server.particles.search.support;
  const bool moves = base.starts.contains(set);
  std::vector<Window> windows;
  for (size_t body = 0; body < sets.size(); ++body) {
    if (fill_of(sets[body]) != Fill::rigid) continue;
    if (moves || regions.stops.empty()) return {};
    const Bounds written = base.starts.at(body).inverse().to_world(bounds_of(base.shapes[body]));
    windows.push_back(round_course(body, written, reach, regions, description, base, variables));
  }
  for (const RefinedRegion& region : regions) {
    const double extent = extent_of(region, server.level(), variables);
    if (extent <= 0) continue;
    if (moves && region.host != set) return {};
    windows.push_back(moves || !region.host ? round_start(region, extent + reach, base, variables.dims())
                                            : round_course(*region.host, region.box, extent + reach, regions,
                                                           description, base, variables));
  }
  return union_of(windows);
}

std::vector<BodyStop> first_stops(const CaseDescription& description, const Layout& layout,
                                  CalcServer& server) {
  constexpr std::ptrdiff_t most_followed = 8;
  std::vector<BodyStop> stops;
  const auto bends = [](const Element& set) { return component_of(set).has_nodes; };
  if (std::ranges::count(description.sets, Fill::rigid, fill_of) > most_followed ||
      std::ranges::any_of(description.sets, bends))
    return stops;
  for (size_t k = 0; k < description.sets.size(); ++k) {
    if (fill_of(description.sets[k]) != Fill::rigid) continue;
    stops.push_back(
        {k, layout.starts.at(k).to_world(pivot_of_body(description.sets[k], k, server.variables)),
         std::max(0.25 * bounds_of(layout.shapes[k]).longest_side(), 5 * server.particles.search.spacing)});
  }
  return stops;
}

double gap_between(const RefinedRegion& region, const NodeGrid& faces, const Layout& base,
                   const Point& origin) {
  const NodeGrid& grid = *region.distance;
  const Pose start = start_of(region, base);
  double least = HUGE_VAL;
  for (int k = 0; k < std::ssize(grid.values); ++k) {
    const Point node =
        grid.place({k % grid.nodes[0], k / grid.nodes[0] % grid.nodes[1], k / grid.nodes[0] / grid.nodes[1]});
    if (grid.values[k] < grid.pitch)
      least = std::min(
          least,
          grid.values[k] + faces.at(between(origin, start.to_world(along(middle_of(region.box), node, 1)))));
  }
  return least;
}

Shapes shapes_of(const Element& element, const Layout& layout, CalcServer& server) {
  if (element.has("around") == std::ranges::any_of(element.children, is_shape)) {
    throw CaseError(
        element.where,
        "give a region either shapes, such as a Box, or a solid to be 'around'. For both, use two.");
  }
  if (const std::optional<Text> name = element.find("around")) {
    const size_t set = server.particles.sets.parse(*name).single().value_or(0);
    Shapes shapes = layout.shapes[set];
    for (Shape& shape : shapes)
      shape.move(layout.starts.contains(set) ? layout.starts.at(set).inverse() : Pose());
    return shapes;
  }
  GivenValues none;
  return read_shapes(element, {server.particles.search.spacing, 1, layout.periods}, server.variables, none,
                     server.device.ranks);
}

}  // namespace

RefinedRegions read_regions(const CaseDescription& description, const Layout& layout, CalcServer& server) {
  Variables& variables = server.variables;
  RefinedRegions regions;
  for (const auto& [element, scope, value_scope] : description.zones) {
    if (component_of(element).place != Component::Place::region) continue;
    const Shapes shapes = shapes_of(element, layout, server);
    RefinedRegion& region =
        regions.emplace_back(RefinedRegion{.where = element.where, .scope = scope, .box = bounds_of(shapes)});
    for (const char* attribute : {"with", "around"}) {
      const auto set =
          element.has(attribute) ? server.particles.sets.parse(element.at(attribute)).single() : std::nullopt;
      if (set && layout.starts.contains(*set)) region.host = set;
    }
    const double margin = extent_of(region, 1, variables) + 2 * server.particles.search.support;
    region.distance = std::make_shared<NodeGrid>(
        distance_grid(shapes, middle_of(region.box), margin, 2 * variables.positive(element, "spacing")));
    if (std::isinf(region.distance->values.front()))
      throw CaseError(element.where,
                      "this region holds no point. Check its shapes, and what is subtracted from them.");
  }
  if (regions.empty()) return regions;
  regions.stops = first_stops(description, layout, server);
  Shapes faces;
  for (size_t k = 0; k < description.sets.size(); ++k) {
    if (is_face(description.sets[k])) faces.push_back(layout.shapes[k].front());
  }
  const SearchSpec& search = server.particles.search;
  if (!faces.empty()) {
    regions.distance_to_faces = std::make_shared<NodeGrid>(
        distance_grid(faces, search.frame.origin, 20 * search.spacing + 2 * search.support, search.spacing));
    for (RefinedRegion& region : regions)
      region.gap_to_faces = gap_between(region, *regions.distance_to_faces, layout, search.frame.origin);
  }
  return regions;
}

void offer_regions(const RefinedRegions& regions, Variables& variables) {
  variables.find_function("case.faces", {})->sampled->grid = regions.distance_to_faces;
  for (const RefinedRegion& region : regions) {
    const Point middle = middle_of(region.box);
    variables.offer_fact(region.scope, "middle", {middle.begin(), middle.begin() + variables.dims()});
    variables.offer_fact(region.scope, "gap_to_faces", {region.gap_to_faces});
    variables.find_function("distance_of", region.scope)->sampled->grid = region.distance;
  }
}

std::vector<Window> windows_of(const RefinedRegions& regions, const CaseDescription& description,
                               const Layout& base, CalcServer& server) {
  std::vector<Window> windows;
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const Fill fill = fill_of(description.sets[k]);
    windows.push_back(fill == Fill::volume  ? fluid_window(regions, server.level(), base, server.variables)
                      : fill == Fill::rigid ? Window()
                                            : solid_window(k, regions, description, base, server));
  }
  return windows;
}

std::function<double(const Point&)> finest_spacing_on(size_t set, const RefinedRegions& regions,
                                                      const Layout& base, CalcServer& server) {
  Variables& variables = server.variables;
  const bool moves = base.starts.contains(set);
  std::vector<Window> levels;
  for (int level = 1; !regions.empty() && level <= variables.finest_level(); ++level) {
    std::vector<Window> windows;
    for (const RefinedRegion& region : regions) {
      if (const double extent = extent_of(region, level, variables); extent > 0)
        windows.push_back(
            round_start(region, moves && region.host != set ? HUGE_VAL : extent, base, variables.dims()));
    }
    levels.push_back(union_of(windows));
  }
  return [levels, start = moves ? base.starts.at(set) : Pose(),
          spacing = server.particles.search.spacing](const Point& point) {
    const auto holds = [&](const Window& level) { return level.holds(start.to_world(point)); };
    return std::ldexp(spacing, static_cast<int>(-std::ranges::count_if(levels, holds)));
  };
}

void check_level_sizes(const RefinedRegions& regions, const Layout& base, CalcServer& server) {
  constexpr double least_bytes_each = 200;
  const Ranks& ranks = server.device.ranks;
  const SearchSpec& search = server.particles.search;
  auto all = static_cast<double>(server.particles.total());
  std::string counts = fmt::format("  {:.3g} at {} m\n", all, search.spacing);
  for (int level = 1; level <= server.variables.finest_level(); ++level) {
    const Window window = fluid_window(regions, level, base, server.variables);
    double count = 0;
    for (size_t k = 0; k < base.cells.size(); ++k) {
      const auto add = [&](double& sum, const Cell& cell) { sum += window.holds(cell.centre) ? 1 : 0; };
      if (server.particles.sets.all()[k].kind != Family::fluids) continue;
      for (const double sum : base.cells[k].fold_blocks(0.0, add)) count += sum;
    }
    count = std::ldexp(ranks.sum(count), search.dims * level);
    counts += fmt::format("  {:.3g} at {} m\n", count, std::ldexp(search.spacing, -level));
    all += count;
  }
  const double own = all / ranks.size();
  const DeviceInfo& device = server.device.info();
  if (own < INT32_MAX && own * least_bytes_each < static_cast<double>(device.memory)) return;
  throw CaseError(
      regions.front().where,
      fmt::format(
          "the levels would have some {:.3g} particles:\n{}Those need over {:.3g} GB{}, and {} has {:.3g} "
          "GB. Refine a smaller region, or to a larger spacing.",
          all, counts, 1e-9 * own * least_bytes_each, ranks.are_several() ? " on each rank" : "", device.name,
          1e-9 * static_cast<double>(device.memory)));
}

}  // namespace sphlume
