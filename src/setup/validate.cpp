#include "setup/validate.hpp"

#include <fmt/format.h>

#include "case/givens.hpp"
#include "case/schema.hpp"
#include "core/files.hpp"
#include "io/output_plan.hpp"
#include "plan/order.hpp"
#include "scene/facts_ahead.hpp"
#include "scene/initial.hpp"
#include "setup/declare.hpp"
#include "setup/pipeline.hpp"

namespace sphlume {
namespace {

/// Checks the shapes in `parent` one by one. Returns whether all could be read.
bool check_shapes(const Element& parent, const Element& set, const Resolution& resolution,
                  Variables& variables, Mistakes& mistakes) {
  bool all_read = true;
  for (const Element& child : parent.children) {
    if (!is_shape(child)) continue;
    const auto check = [&] {
      if (child.has("file")) existing_path(child.at("file"));
      if (child.has("file")) throw Unknown();
      GivenValues none;
      const Shape shape =
          read_shapes({.name = parent.name, .children = {child}, .component = parent.component}, resolution,
                      variables, none, Ranks())
              .front();
      require_particles(&parent != &set || shape.level || shape.candidate_cells() > 0, shape, set,
                        resolution.spacing);
    };
    all_read &= child.name == "Subtract" ? check_shapes(child, set, resolution, variables, mistakes)
                                         : mistakes.attempt(check);
  }
  return all_read;
}

/// The layout gets those walls that are known, where they start, for the probes to be checked against.
void check_geometry(const CaseDescription& description, Layout& layout, CalcServer& server,
                    Mistakes& mistakes) {
  Variables& variables = server.variables;
  Resolution resolution;
  mistakes.attempt([&] { layout.periods = read_periods(description, variables); });
  if (!mistakes.attempt([&] { resolution = read_resolution(description, layout.periods, server); })) return;
  bool all_placed = true;
  Shapes walls;
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const Element& set = description.sets[k];
    if (fill_of(set) == Fill::file) {
      mistakes.attempt([&] { existing_path(set.at("file")); });
      continue;
    }
    if (is_face(set)) {
      mistakes.attempt([&] { read_opening(description, k, {}, resolution, variables); });
      all_placed = false;
      continue;
    }
    if (fill_of(set) == Fill::rigid) mistakes.attempt([&] { measure_body(set, k, {}, layout, variables); });
    Shapes shapes;
    GivenValues none;
    if (check_shapes(set, set, resolution, variables, mistakes))
      mistakes.attempt([&] { shapes = read_shapes(set, resolution, variables, none, Ranks()); });
    all_placed &= mistakes.attempt([&] {
      find_fronts(description, k, shapes, variables);
      if (motion_of(set) != nullptr) follow_motion(set, k, shapes, layout, server);
    });
    if (fill_of(set) == Fill::shell && !holds(component_of(set).whole_when, set, variables.dims()))
      walls.insert(walls.end(), shapes.begin(), shapes.end());
  }
  if (all_placed) layout.solids = ShapeUnion(std::move(walls));
}

void check_attribute(const Element& element, const ComponentAttribute& attribute,
                     const CaseDescription& description, CalcServer& server) {
  using Check = ComponentAttribute::Check;
  if (attribute.check == Check::none || !element.has(attribute.name)) return;
  if (attribute.check == Check::positive)
    return static_cast<void>(server.variables.positive(element, attribute.name));
  const Sets& sets = server.particles.sets;
  const Text& names = element.at(attribute.name);
  const SetMask named = sets.parse(names);
  const bool is_one = named.single() && sets.all()[*named.single()].name == names.value;
  if (is_one && attribute.check == Check::solid && sets.all()[*named.single()].has_nodes) {
    throw CaseError(element.where,
                    fmt::format("'{}' must name a solid that keeps its shape, and '{}' does not.",
                                attribute.name, names.value));
  }
  SetMask allowed = sets.solids();
  for (size_t k = 0; k < description.sets.size() && attribute.check == Check::solids; ++k) {
    if (component_of(description.sets[k]).counts_as_solid) allowed |= SetMask::of(k);
  }
  if ((named - allowed).empty() && (is_one || attribute.check == Check::solids)) return;
  throw CaseError(element.where,
                  fmt::format("'{}' must name {}. The case has: {}.", attribute.name,
                              attribute.check == Check::solids ? "walls or bodies" : "one wall or body",
                              sets.describe(allowed)));
}

}  // namespace

void validate(const CaseDescription& description, CalcServer& server) {
  Variables& variables = server.variables;
  variables.is_validating = true;
  Mistakes mistakes = description.mistakes;
  const bool can_go_on = mistakes.attempt([&] {
    declare_variables(description, variables, mistakes);
    add_sets(description, server.particles.sets);
  });
  if (!can_go_on) return mistakes.raise();

  if (description.settings.has("spacing") &&
      !mistakes.attempt([&] { variables.positive(description.settings, "spacing"); }))
    variables["spacing"].is_unknown = true;
  mistakes.attempt([&] { read_time(description.singles.at("Time"), 0, server); });
  Layout layout;
  check_geometry(description, layout, server, mistakes);
  mistakes.attempt([&] { place_probes(description, layout, server); });
  mistakes.attempt([&] { read_domain(description.singles.at("Domain"), server); });
  mistakes.attempt([&] { settle_variables(description, variables); });
  for (const Instance& instance : description.instances) {
    for (const ComponentAttribute& attribute : component_of(instance.element).attributes)
      mistakes.attempt([&] { check_attribute(instance.element, attribute, description, server); });
  }
  check_initial_formulas(description, server, mistakes);
  for (const Declaration& tool : description.tools) {
    if (!tool.element.has("nodes")) continue;
    const Text& name = tool.element.at("nodes");
    const auto is_named = [&](const ParticleSet& set) { return set.has_nodes && set.name == name.value; };
    if (std::ranges::any_of(server.particles.sets.all(), is_named)) continue;
    mistakes.attempt([&] {
      if (variables.number(tool.element.get("enabled", "1"), tool.scope) != 0)
        throw CaseError(tool.element.where, fmt::format("'{}' is no set with nodes.", name.value));
    });
  }
  Touched observed;
  mistakes.attempt([&] { observed = plan_output(description, server).observed(); });
  Registry registry(false);
  for (const Declaration& plugin : description.plugins)
    mistakes.attempt([&] { registry.load(plugin.element); });
  if (mistakes.attempt([&] {
        build_pipeline(order_tools(tools_on_nodes_of("", description), mistakes), registry, observed, server);
      }))
    mistakes.attempt([&] { check_periods(description, server); });
  mistakes.raise();
}

}  // namespace sphlume
