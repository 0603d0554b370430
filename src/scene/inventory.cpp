#include "scene/inventory.hpp"

#include <fmt/format.h>

#include "case/schema.hpp"
#include "geometry/flotation.hpp"
#include "geometry/thin_parts.hpp"
#include "scene/hollows.hpp"

namespace sphlume {
namespace {

/// The part of each cell of a fluid that zones leave to it: their `porosity`, if they have one.
Numbers open_shares(const CellSequence& cells, const std::vector<Element>& sets, const Layout& layout,
                    Variables& variables) {
  std::vector<std::pair<ShapeUnion, double>> zones;
  for (size_t k = 0; k < sets.size(); ++k) {
    if (fill_of(sets[k]) != Fill::zone) continue;
    Variable* const porosity = variables.find(scope_of(sets[k], k).qualify("porosity"));
    if (porosity != nullptr) zones.emplace_back(layout.shapes[k], variables.initial(*porosity).front());
  }
  if (zones.empty()) return Numbers(cells.size(), 1);
  const auto share_at = [&](const Point& point) {
    const auto zone =
        std::ranges::find_if(zones, [&](const auto& each) { return each.first.contains(point); });
    return zone == zones.end() ? 1 : zone->second;
  };
  // A cell is sampled at the middles of so many parts along each side.
  constexpr double parts = 4;
  const int dims = variables.dims();
  const Lattice samples =
      Lattice::fit({{-0.5, -0.5, dims == 3 ? -0.5 : 0}, {0.5, 0.5, dims == 3 ? 0.5 : 0}}, dims, 1 / parts);
  return concatenate(cells.fold_blocks(Numbers(), [&](Numbers& shares, const Cell& cell) {
    const double side = std::pow(cell.volume, 1.0 / dims);
    double sum = 0;
    for (size_t k = 0; k < samples.size(); ++k)
      sum += share_at(along(cell.centre, samples.centre(samples.index(k)), side));
    shares.push_back(sum / static_cast<double>(samples.size()));
  }));
}

/// From the field `m`, which a file or an `Initial` may have set. There is none if the model lacks it.
std::optional<double> fluid_mass(size_t set, const Numbers& shares, const InitialFields& fields,
                                 CalcServer& server) {
  const Variable* mass = server.variables.find("m");
  if (mass == nullptr || !mass->is_field()) return std::nullopt;
  double sum = 0;
  for (const InitialValues& values : fields) {
    if (values.set != set || values.field != mass->index) continue;
    for (size_t k = 0; k < values.count; ++k)
      sum += shares[k] * (values.bytes ? unpack(&values.bytes[k * mass->type.bytes()], mass->type).front()
                                       : values.uniform.front());
  }
  return server.device.ranks.sum(sum);
}

std::string describe_set(const std::vector<Element>& sets, size_t number, const Layout& layout,
                         const InitialFields& fields, CalcServer& server) {
  Variables& variables = server.variables;
  const Element& set = sets[number];
  double volume = 0;
  std::optional<double> mass;
  if (fill_of(set) == Fill::volume) {
    const CellSequence& cells = layout.cells[number];
    const Numbers shares = open_shares(cells, sets, layout, variables);
    auto share = shares.begin();
    cells.for_each(0, cells.size(), [&](const Cell& cell) { volume += *share++ * cell.volume; });
    volume = server.device.ranks.sum(volume);
    mass = fluid_mass(number, shares, fields, server);
  } else if (const Scope scope = scope_of(set, number); variables.is_declared(scope.qualify("volume"))) {
    volume = variables.initial(variables[scope.qualify("volume")]).front();
    if (Variable* own = variables.find(scope.qualify("mass"))) mass = variables.initial(*own).front();
  } else {
    // Only the outer layers of a wall are particles.
    volume = moments_of(layout.shapes[number]).volume;
  }
  const bool is_flat = variables.dims() == 2;
  return fmt::format("{} {}: {:.5g} {}{}", set.name, set.at("name").value, volume, is_flat ? "m^2" : "m^3",
                     mass ? fmt::format(", {:.5g} {}", *mass, is_flat ? "kg/m" : "kg") : "");
}

/// A line that says how the body starts, unless that is at this draught.
std::string describe_start(size_t number, double draught, const Layout& layout, double spacing) {
  const std::optional<double> level = level_round(number, layout, spacing);
  if (!level) return "";
  const Bounds box = bounds_of(layout.shapes[number]);
  const int vertical = layout.shapes[number].front().dims() - 1;
  if (*level > box.max[vertical]) return "\n  It starts under water";
  const double excess = *level - box.min[vertical] - draught;
  if (std::abs(excess) < std::max(0.02 * box.side(vertical), 0.1 * spacing)) return "";
  return fmt::format("\n  It starts {:.3g} m {} than that, and will {} unless something holds it",
                     std::abs(excess), excess > 0 ? "deeper" : "higher", excess > 0 ? "rise" : "drop");
}

std::string describe_stability(const Flotation& afloat, double volume, const Numbers& centre, int dims) {
  const double rise = centre.back() - afloat.centroid[dims - 1];
  const auto [least, most] = afloat.section_moments;
  std::string text = fmt::format("metacentric height {:.3g} m", least / volume - rise);
  if (dims == 3) text += fmt::format(", and {:.3g} m about the other axis", most / volume - rise);
  // The grid cannot tell less than this from 0.
  const double grain = 0.002 * afloat.draught;
  if (least / volume < rise - grain) return text + ". It is not stable upright";
  const Point aside{centre[0] - afloat.centroid[0], dims == 3 ? centre[1] - afloat.centroid[1] : 0, 0};
  if (norm(aside) < std::max(0.02 * (least / volume - rise), grain)) return text;
  return text +
         fmt::format(
             ". It will lean along {}, as its centre of mass is {:.3g} m to the side of that of buoyancy",
             std::abs(aside[0]) > std::abs(aside[1]) ? 'x' : 'y', norm(aside));
}

/// How a body would float in the densest fluid if it stayed upright, with no line or load on it.
std::string describe_flotation(size_t number, const Scope& scope, const Layout& layout,
                               Variables& variables) {
  const auto value = [&](const std::string& name) { return variables.initial(variables[name]); };
  const int dims = variables.dims();
  const double volume = value(scope.qualify("mass")).front() / value("case.density").front();
  const std::optional<Flotation> afloat = float_upright(layout.shapes[number], volume);
  if (!afloat) return "  It sinks";
  return fmt::format("  Afloat: displacement {:.5g} m^{}, draught {:.4g} m, {}{}", volume, dims,
                     afloat->draught,
                     describe_stability(*afloat, volume, value(scope.qualify("position")), dims),
                     describe_start(number, afloat->draught, layout, value("spacing").front()));
}

/// Of a body's copies the first stands for all.
bool may_float(const Element& set, const Scope& scope, const Layout& layout, Variables& variables) {
  const bool is_later_copy = set.has("copy_of") && set.at("name").value != set.at("copy_of").value + "_1";
  return fill_of(set) == Fill::rigid && !set.has("hinge") && !is_later_copy &&
         layout.up[variables.dims() - 1] > 0 && variables.is_declared(scope.qualify("mass")) &&
         variables.is_declared(scope.qualify("position")) &&
         variables.initial(variables["case.density"]).front() > 0;
}

/// A clause that says how much of the shape is thin, or nothing.
std::string thin_extent(const Shape& shape, const Shapes& whole, bool is_wall, double spacing) {
  const int dims = shape.dims();
  if (shape.cloud || shape.level || shape.cavity) return "";
  if (shape.patches) {
    const ThinParts thin = find_thin_parts(shape, whole, spacing);
    if (thin.area < 2 * std::pow(spacing, dims - 1)) return "";
    return fmt::format("{:.3g} {} of this shape, as at {},", thin.area, dims == 2 ? "m" : "m^2",
                       to_string(thin.example, dims));
  }
  int thin_sides = 0;
  for (int axis = 0; axis < dims; ++axis) thin_sides += shape.lattice.box.side(axis) < spacing / 2 ? 1 : 0;
  // A box with one thin side is the usual way to write a plate in a wall.
  return thin_sides > (is_wall ? 1 : 0) ? "this shape" : "";
}

}  // namespace

Inventory take_inventory(const CaseDescription& description, const Layout& layout,
                         const InitialFields& fields, CalcServer& server) {
  const double spacing = server.particles.search.spacing;
  Inventory inventory;
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const Element& set = description.sets[k];
    const bool is_fluid = fill_of(set) == Fill::volume;
    if (!component_of(set).has_shapes()) continue;
    inventory.sets.push_back(describe_set(description.sets, k, layout, fields, server));
    if (const Scope scope = scope_of(set, k); may_float(set, scope, layout, server.variables))
      inventory.sets.push_back(describe_flotation(k, scope, layout, server.variables));
    if (std::ranges::count(layout.hollows, k, &Hollow::set) > 0)
      inventory.sets.emplace_back(
          "  The fluid round it is kept out of its hollow. The figures afloat count no fluid in that");
    if (fill_of(set) == Fill::zone) continue;
    const Shapes& whole = is_fluid                    ? layout.fluids
                          : layout.starts.contains(k) ? layout.shapes[k]
                                                      : layout.solids.shapes();
    auto shape = layout.shapes[k].begin();
    for (const Element& child : set.children) {
      if (child.name == "Subtract" || !is_shape(child)) continue;
      const std::string extent =
          child.flag("sheet") ? "" : thin_extent(*shape, whole, fill_of(set) == Fill::shell, spacing);
      ++shape;
      if (extent.empty()) continue;
      inventory.warnings.push_back(fmt::format(
          "{}: {} is thinner than half the spacing of {} m. {} If it matters, use a smaller spacing.",
          to_string(child.where), extent, spacing,
          is_fluid ? "It gets no particles of its own there."
                   : "The flow meets a plate there, and does not see its form."));
    }
  }
  return inventory;
}

}  // namespace sphlume
