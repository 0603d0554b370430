#include "scene/gauge_feet.hpp"

#include <algorithm>
#include <cmath>

namespace sphlume {
namespace {

/// Heights on a vertical line, each infinite if there is none.
struct Wire {
  Point place{};
  double plate = HUGE_VAL;  ///< the top of the lowest plate that it crosses
  double fluid = HUGE_VAL;  ///< of the lowest particle of fluid on it
};

/// What a block of cells has on the wires that it touches, by their index, and its lowest particle of fluid.
struct Findings {
  std::map<size_t, Wire> wires;
  double lowest_fluid = HUGE_VAL;
};

/// The cell is one of fluid or of a plate. `aside` is the level way from it to the wire.
void lower_to(Wire& wire, const Cell& cell, const Point& aside, int vertical) {
  if (cell.area == 0) {
    wire.fluid = std::min(wire.fluid, cell.centre[vertical]);
  } else if (const double slant = std::abs(cell.normal[vertical]); slant > 0.2) {
    const double top = cell.centre[vertical] - dot(aside, cell.normal) / cell.normal[vertical] +
                       std::abs(cell.inset) / slant;
    wire.plate = std::min(wire.plate, top);
  }
}

/// The wires are in the order of their x. Returns the height of the lowest particle of fluid anywhere.
double survey_wires(std::vector<Wire>& wires, const Pose& back, const Layout& layout, CalcServer& server) {
  const int vertical = server.variables.dims() - 1;
  const double reach = 0.75 * server.particles.search.spacing;
  const auto x_of = [](const Wire& wire) { return wire.place[0]; };
  double lowest_fluid = HUGE_VAL;
  for (size_t set = 0; set < layout.cells.size(); ++set) {
    const bool is_fluid = server.particles.sets.all()[set].family == Family::fluids;
    const auto survey = [&](Findings& found, Cell cell) {
      if (!is_fluid && (cell.area == 0 || cell.root != 0)) return;
      cell.centre = back.to_world(cell.centre);
      cell.normal = back.turn(cell.normal);
      if (is_fluid) found.lowest_fluid = std::min(found.lowest_fluid, cell.centre[vertical]);
      for (auto wire = std::ranges::lower_bound(wires, cell.centre[0] - reach, {}, x_of);
           wire != wires.end() && x_of(*wire) <= cell.centre[0] + reach; ++wire) {
        Point aside = between(cell.centre, wire->place);
        aside[vertical] = 0;
        if (norm(aside) <= reach) lower_to(found.wires[wire - wires.begin()], cell, aside, vertical);
      }
    };
    for (const Findings& found : layout.cells[set].fold_blocks(Findings(), survey)) {
      lowest_fluid = std::min(lowest_fluid, found.lowest_fluid);
      for (const auto& [k, wire] : found.wires)
        wires[k] = {wires[k].place, std::min(wires[k].plate, wire.plate),
                    std::min(wires[k].fluid, wire.fluid)};
    }
  }
  const auto least = [&](double own) { return -server.device.ranks.most(-own); };
  for (Wire& wire : wires) wire = {wire.place, least(wire.plate), least(wire.fluid)};
  return least(lowest_fluid);
}

}  // namespace

void find_feet(std::vector<Numbers*> feet, const Pose& start, const Layout& layout, CalcServer& server) {
  if (layout.fluids.empty() && layout.inlets.empty()) return;
  const int vertical = server.variables.dims() - 1;
  const double spacing = server.particles.search.spacing;
  std::ranges::sort(feet, {}, [](const Numbers* foot) { return *foot; });
  std::vector<Wire> wires(feet.size());
  for (size_t k = 0; k < feet.size(); ++k) std::ranges::copy(*feet[k], wires[k].place.begin());
  const double lowest_fluid = survey_wires(wires, start.inverse(), layout, server);

  Shapes moved = layout.solids.shapes();
  for (Shape& solid : moved) solid.move(start.inverse());
  const ShapeUnion solids(std::move(moved));
  const Bounds fluid = layout.fluids.empty() ? layout.inlets : bounds_of(layout.fluids);
  const double top = std::max(fluid.max[vertical], solids.bounds().max[vertical]);
  for (size_t k = 0; k < feet.size(); ++k) {
    const Wire& wire = wires[k];
    const std::optional<double> floor = floor_under(wire.place, top, solids, spacing);
    // A plate is the bed if the water on the wire stands on it, or if what is under it lies below all the
    // water.
    const bool is_over_pit =
        std::isfinite(lowest_fluid) && floor.value_or(-HUGE_VAL) < lowest_fluid - spacing;
    const bool is_bed = wire.plate < wire.fluid && (std::isfinite(wire.fluid) || is_over_pit);
    feet[k]->back() = is_bed ? wire.plate : floor.value_or(fluid.min[vertical]);
  }
}

}  // namespace sphlume
