#include "setup/proofread.hpp"

#include "case/schema.hpp"
#include "core/files.hpp"
#include "io/output_plan.hpp"
#include "setup/declare.hpp"
#include "setup/initial.hpp"
#include "setup/order.hpp"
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
          read_shapes({.name = parent.name, .children = {child}}, resolution, variables, none).front();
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
    if (set.name == "Particles") {
      mistakes.attempt([&] { existing_path(set.at("file")); });
      continue;
    }
    if (is_opening(set)) {
      mistakes.attempt([&] { read_opening(description, k, {}, resolution, variables); });
      all_placed = false;
      continue;
    }
    if (set.name == "Body") mistakes.attempt([&] { measure_body(set, k, {}, layout, variables); });
    Shapes shapes;
    GivenValues none;
    if (check_shapes(set, set, resolution, variables, mistakes))
      mistakes.attempt([&] { shapes = read_shapes(set, resolution, variables, none); });
    all_placed &= mistakes.attempt([&] {
      if (motion_of(set) != nullptr) follow_motion(set, k, shapes, layout, server);
    });
    if (set.name == "Wall") walls.insert(walls.end(), shapes.begin(), shapes.end());
  }
  if (all_placed) layout.solids = ShapeUnion(std::move(walls));
}

void check_positive(const Element& element, const char* attribute, Variables& variables, Mistakes& mistakes) {
  if (!element.has(attribute) || mistakes.attempt([&] { variables.positive(element, attribute); })) return;
  if (element.name == "Case") variables[attribute].is_unknown = true;
}

}  // namespace

void proofread(const CaseDescription& description, CalcServer& server) {
  Variables& variables = server.variables;
  variables.is_proofreading = true;
  Mistakes mistakes = description.mistakes;
  const bool can_go_on = mistakes.attempt([&] {
    declare_variables(description, variables, mistakes);
    add_sets(description, server.particles.sets);
  });
  if (!can_go_on) return mistakes.raise();

  check_positive(description.settings, "spacing", variables, mistakes);
  mistakes.attempt([&] { read_time(description.singles.at("Time"), 0, server); });
  Layout layout;
  check_geometry(description, layout, server, mistakes);
  mistakes.attempt([&] { place_probes(description, layout, server); });
  mistakes.attempt([&] { read_domain(description.singles.at("Domain"), server); });
  mistakes.attempt([&] { settle_variables(description, variables); });
  for (const Element& set : description.sets) {
    for (const char* name : {"density", "mass", "sound_speed"})
      check_positive(set, name, variables, mistakes);
  }
  check_initial_formulas(description, server, mistakes);
  Touched observed;
  mistakes.attempt([&] { observed = plan_output(description, server).observed(); });
  Registry registry(false);
  for (const Declaration& plugin : description.plugins)
    mistakes.attempt([&] { registry.load(plugin.element); });
  if (mistakes.attempt(
          [&] { build_pipeline(order_tools(description.tools, mistakes), registry, observed, server); }))
    mistakes.attempt([&] { check_periods(description, server); });
  mistakes.raise();
}

}  // namespace sphlume
