#include "scene/inventory.hpp"

#include <fmt/format.h>

#include "case/schema.hpp"
#include "geometry/flotation.hpp"
#include "geometry/thin_parts.hpp"

namespace sphlume {
namespace {

/// The sum of the field `m`, which a file or an `Initial` may have set. There is none if the model lacks it.
std::optional<double> fluid_mass(size_t set, const InitialFields& fields, CalcServer& server) {
  const Variable* mass = server.variables.find("m");
  if (mass == nullptr || !mass->is_field()) return std::nullopt;
  double sum = 0;
  for (const InitialValues& values : fields) {
    if (values.set != set || values.field != mass->index) continue;
    for (size_t k = 0; k < values.count; ++k)
      sum += values.bytes ? unpack(&values.bytes[k * mass->type.bytes()], mass->type).front()
                          : values.uniform.front();
  }
  return server.device.ranks.sum(sum);
}

std::string describe_set(const Element& set, size_t number, const Layout& layout, const InitialFields& fields,
                         CalcServer& server) {
  Variables& variables = server.variables;
  double volume = 0;
  std::optional<double> mass;
  if (fill_of(set) == Fill::volume) {
    volume = server.device.ranks.sum(layout.cells[number].volume());
    mass = fluid_mass(number, fields, server);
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

/// How a body would float in the densest fluid if it stayed upright, with no line or load on it.
std::string describe_flotation(size_t number, const Scope& scope, const Layout& layout,
                               Variables& variables) {
  const auto value = [&](const std::string& name) { return variables.initial(variables[name]); };
  const int dims = variables.dims();
  const double volume = value(scope.qualify("mass")).front() / value("case.density").front();
  const std::optional<Flotation> afloat = float_upright(layout.shapes[number], volume);
  if (!afloat) return "  It sinks";
  const Numbers centre = value(scope.qualify("position"));
  const double rise = centre.back() - afloat->centroid[dims - 1];
  const auto [least, most] = afloat->section_moments;
  std::string text =
      fmt::format("  Afloat: displacement {:.5g} m^{}, draught {:.4g} m, metacentric height {:.3g} m", volume,
                  dims, afloat->draught, least / volume - rise);
  if (dims == 3) text += fmt::format(", and {:.3g} m about the other axis", most / volume - rise);
  // The grid cannot tell less than this from 0.
  const double grain = 0.002 * afloat->draught;
  if (least / volume < rise - grain) return text + ". It is not stable upright";
  const double aside =
      std::hypot(centre[0] - afloat->centroid[0], dims == 3 ? centre[1] - afloat->centroid[1] : 0);
  return aside < std::max(0.02 * (least / volume - rise), grain)
             ? text
             : text + fmt::format(
                          ". It will lean, as its centre of mass is {:.3g} m to the side of that of buoyancy",
                          aside);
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
    inventory.sets.push_back(describe_set(set, k, layout, fields, server));
    if (const Scope scope = scope_of(set, k); may_float(set, scope, layout, server.variables))
      inventory.sets.push_back(describe_flotation(k, scope, layout, server.variables));
    if (std::ranges::count(layout.hollows, k, &Hollow::set) > 0)
      inventory.sets.emplace_back("  The fluid round it is kept out of its hollow");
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
