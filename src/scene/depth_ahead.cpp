#include "scene/depth_ahead.hpp"

#include <algorithm>

namespace sphlume {
namespace {

double depth_ahead(const CaseDescription& description, size_t solid, const Point& heading,
                   const Layout& layout, CalcServer& server) {
  const SearchSpec& search = server.particles.search;
  const Ranks& ranks = server.device.ranks;
  Bounds wall = Bounds::none();
  for (const Cell& cell : layout.cells[solid]) wall.include({cell.centre, cell.centre});
  wall = bounds_of_all(wall, ranks);
  const Point middle = along(wall.min, between(wall.min, wall.max), 0.5);
  const double heaviest = server.variables.initial(server.variables["case.density"]).front();
  Bounds water = Bounds::none();
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const Element& set = description.sets[k];
    if (fill_of(set) != Fill::volume || server.variables.positive(set, "density") < heaviest) continue;
    for (const Cell& cell : layout.cells[k]) {
      if (wall.is_near(cell.centre, search.dims - 1, 2 * search.spacing) &&
          dot(between(middle, cell.centre), heading) > 0)
        water.include({cell.centre, cell.centre});
    }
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
