#include "scene/depth_ahead.hpp"

#include <algorithm>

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

}  // namespace

void find_depths_ahead(const CaseDescription& description, const Layout& layout, CalcServer& server) {
  Variables& variables = server.variables;
  for (const auto& [element, scope, set] : description.instances) {
    if (!set || !variables.wants_fact(scope, "depth_ahead")) continue;
    Point heading{};
    std::ranges::copy(variables.evaluate({"heading", element.where}, Type::vector(variables.dims()), scope),
                      heading.begin());
    variables.offer_fact(scope, "depth_ahead", {depth_ahead(description, *set, heading, layout, server)});
  }
}

}  // namespace sphlume
