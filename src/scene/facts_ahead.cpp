#include "scene/facts_ahead.hpp"

#include <algorithm>

#include "scene/gauge_feet.hpp"

namespace sphlume {
namespace {

/// The box round the centres that pass the test.
template <class Test>
Bounds bounds_where(const CellSequence& cells, const Test& test) {
  const auto include = [&](Bounds& box, const Cell& cell) {
    if (test(cell.centre)) box.include({cell.centre, cell.centre});
  };
  Bounds all = Bounds::none();
  for (const Bounds& box : cells.fold_blocks(Bounds::none(), include)) all.include(box);
  return all;
}

double depth_ahead(const CaseDescription& description, size_t solid, const Point& heading,
                   const Layout& layout, CalcServer& server) {
  const SearchSpec& search = server.particles.search;
  const Ranks& ranks = server.device.ranks;
  const Bounds wall =
      bounds_of_all(bounds_where(layout.cells[solid], [](const Point& /*at*/) { return true; }), ranks);
  const Point middle = along(wall.min, between(wall.min, wall.max), 0.5);
  const double heaviest = server.variables.initial(server.variables["case.density"]).front();
  Bounds water = Bounds::none();
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const Element& set = description.sets[k];
    if (fill_of(set) != Fill::volume || server.variables.positive(set, "density") < heaviest) continue;
    water.include(bounds_where(layout.cells[k], [&](const Point& at) {
      return wall.is_near(at, search.dims - 1, 2 * search.spacing) && dot(between(middle, at), heading) > 0;
    }));
  }
  water = bounds_of_all(water, ranks);
  return water.empty() ? 0 : water.side(search.dims - 1) + search.spacing;
}

Point heading_of(const Element& element, const Scope& scope, Variables& variables) {
  Point heading{};
  std::ranges::copy(variables.evaluate({"heading", element.where}, Type::vector(variables.dims()), scope),
                    heading.begin());
  return heading;
}

/// The least and the most of the shapes' boxes along a direction.
std::pair<double, double> span_along(const Shapes& shapes, const Point& way) {
  std::pair span{HUGE_VAL, -HUGE_VAL};
  for (const Shape& shape : shapes) {
    for (const Point& corner : corners_of(shape.lattice.box)) {
      const double place = dot(shape.pose.to_world(corner), way);
      span = {std::min(span.first, place), std::max(span.second, place)};
    }
  }
  return span;
}

/// Where the line through their middle last leaves them. If it misses them, where their boxes end.
double front_of(const Shapes& shapes, const Point& heading) {
  constexpr int steps = 4096;
  const Bounds box = bounds_of(shapes);
  const Point middle = along(box.min, between(box.min, box.max), 0.5);
  const auto [back, front] = span_along(shapes, heading);
  const double step = (front - back) / steps;
  for (int k = 0; k < steps; ++k) {
    const double place = front - k * step;
    if (contains(shapes, along(middle, heading, place - step / 2 - dot(middle, heading)))) return place;
  }
  return front;
}

}  // namespace

void find_fronts(const CaseDescription& description, size_t set, const Shapes& shapes, Variables& variables) {
  for (const auto& [element, scope, own_set] : description.instances) {
    if (own_set != set || shapes.empty() || !variables.wants_fact(scope, "front")) continue;
    const Point heading = heading_of(element, scope, variables);
    const double front = front_of(shapes, heading);
    const auto [right, left] =
        span_along(shapes, variables.dims() == 2 ? Point{} : cross({0, 0, 1}, heading));
    variables.offer_fact(scope, "front", {front});
    variables.offer_fact(scope, "flank_from", {right});
    variables.offer_fact(scope, "flank_to", {left});
    if (variables.wants_fact(scope, "distance_ahead"))
      variables.offer_fact(scope, "distance_ahead",
                           {dot(place_in_plan(element, variables), heading) - front});
  }
}

void find_depths_ahead(const CaseDescription& description, const Layout& layout, CalcServer& server) {
  Variables& variables = server.variables;
  for (const auto& [element, scope, set] : description.instances) {
    if (!set || !variables.wants_fact(scope, "depth_ahead")) continue;
    const Point heading = heading_of(element, scope, variables);
    variables.offer_fact(scope, "depth_ahead", {depth_ahead(description, *set, heading, layout, server)});
  }
}

}  // namespace sphlume
