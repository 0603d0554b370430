#include "setup/simulation.hpp"

#include <fmt/format.h>

#include "plan/order.hpp"
#include "scene/plausibility.hpp"
#include "setup/declare.hpp"
#include "setup/dependencies.hpp"
#include "setup/pipeline.hpp"
#include "setup/storage.hpp"
#include "setup/validate.hpp"

namespace sphlume {
namespace {

std::unique_ptr<CalcServer> make_server(const Element& settings, Device& device) {
  static_cast<void>(settings.at("dims"));
  const bool is_double = settings.choice("precision", {"single", "double"}) == "double";
  if (is_double && !device.info().has_double) {
    throw CaseError(
        settings.where,
        fmt::format("{} has no double precision. Use single, or another --device.", device.info().name));
  }
  return std::make_unique<CalcServer>(device, std::stoi(settings.choice("dims", {"2", "3"})), is_double);
}

/// In single precision, a generated kernel has doubles only for the variables that are declared so.
[[noreturn]] void blame_doubles(const CaseDescription& description, const NoDoubleError& error) {
  Mistakes mistakes;
  for (const Declaration& variable : description.variables) {
    const Element& element = variable.element;
    if (element.get("type", "").value.starts_with("double")) mistakes.add({element.where, error.cause()});
  }
  mistakes.raise();
  throw CaseError(description.settings.where, error.cause());
}

/// From the particles of one level to its kernels.
Simulation equip(std::unique_ptr<CalcServer> made, const CaseDescription& description, const Layout& layout,
                 const SetUpOptions& options, Mistakes mistakes) {
  CalcServer& server = *made;
  OutputPlan output = plan_output(description, server);
  Registry registry(options.trusted);
  for (const Declaration& plugin : description.plugins) registry.load(plugin.element);
  Pipeline pipeline = build_pipeline(order_tools(tools_on_nodes_of("", description), mistakes), registry,
                                     output.observed(), server);
  mistakes.raise();
  check_periods(description, server);
  InitialFields initial = initial_fields(description, layout, server);
  if (server.level() == 0) warn_of_frozen_values(server);
  Inventory inventory;
  if (options.is_check && server.level() == 0)
    inventory = take_inventory(description, layout, initial, server);
  std::vector<int> kept = output.kept_fields;
  std::ranges::copy(output.level_fields, std::back_inserter(kept));
  allocate_storage(initial, kept, pipeline, server);
  initial.clear();
  const std::shared_ptr<GeneratedProgram> program = generate_kernels(pipeline, server);
  if (!server.device.info().has_double && program->source().find("double") != std::string::npos)
    throw NoDoubleError(server.device.info().name, "");
  if (!options.is_check) program->build(server);
  return {.server = std::move(made),
          .output = std::move(output),
          .pipeline = std::move(pipeline),
          .inventory = std::move(inventory),
          .opencl = options.is_check ? program->source() : ""};
}

void add_finer_levels(Simulation& coarser, const CaseDescription& description, const FinerLevels& levels,
                      const SetUpOptions& options) {
  if (coarser.server->level() == coarser.server->variables.finest_level()) return;
  {
    auto [server, layout] = levels.lay_out_after(*coarser.server);
    coarser.server->finer = server.get();
    coarser.finer = std::make_unique<Simulation>(equip(std::move(server), description, layout, options, {}));
  }
  add_finer_levels(*coarser.finer, description, levels, options);
  coarser.output.finer = std::make_shared<OutputPlan>(coarser.finer->output);
}

/// A server of nodes has no output of its own.
Simulation set_up_nodes(size_t set, const Simulation& coarsest, const CaseDescription& description,
                        const RefinedRegions& regions, const Periods& periods, const SetUpOptions& options) {
  const Alone alone(coarsest.server->device);
  std::unique_ptr<CalcServer> server = server_like(*coarsest.server, 0, description);
  server->host = coarsest.server->levels().back();
  server->clock = {.last_step = 0, .horizon = coarsest.server->clock.horizon};
  offer_regions(regions, server->variables);
  const Layout layout = lay_out_nodes(description, set, periods, *server);
  settle_variables(description, server->variables);
  Registry registry(options.trusted);
  for (const Declaration& plugin : description.plugins) registry.load(plugin.element);
  Mistakes mistakes;
  const std::vector<Declaration> tools =
      tools_on_nodes_of(description.sets[set].at("name").value, description);
  Pipeline pipeline = build_pipeline(order_tools(tools, mistakes), registry, {}, *server);
  mistakes.raise();
  allocate_storage(initial_fields(description, layout, *server), coarsest.output.node_fields, pipeline,
                   *server);
  const std::shared_ptr<GeneratedProgram> program = generate_kernels(pipeline, *server);
  if (!options.is_check) {
    program->build(*server);
    server->start();
  }
  return {.server = std::move(server), .output = coarsest.output, .pipeline = std::move(pipeline)};
}

}  // namespace

Simulation set_up(const CaseDescription& description, Device& device, const SetUpOptions& options) try {
  Mistakes mistakes = description.mistakes;
  std::unique_ptr<CalcServer> made;
  if (!mistakes.attempt([&] { made = make_server(description.settings, device); })) mistakes.raise();
  validate(description, *make_server(description.settings, device));
  CalcServer& server = *made;
  server.plain = options.plain;
  server.particles.may_be_replaced = options.replaces_sets;
  declare_variables(description, server.variables, mistakes);
  for (const auto& [name, value] : options.earlier_facts) server.variables.recall_fact(name, value);
  Layout layout = lay_out(description, options.least_horizon, options.bodies_apart, server);
  find_facts(description, layout, server);
  place_probes(description, layout, server);
  choose_domain(description, layout, server);
  const RefinedRegions regions = read_regions(description, layout, server);
  offer_regions(regions, server.variables);
  if (!regions.empty()) check_level_sizes(regions, layout, server);
  place_surfaces(description, layout, regions, server);
  settle_variables(description, server.variables);
  check_plausibility(description, layout, server);

  Simulation simulation = equip(std::move(made), description, layout, options, mistakes);
  for (GivenValues& given : layout.given) simulation.raster_checksums.merge(given.raster_checksums);
  const Periods periods = layout.periods;
  if (!regions.empty()) {
    simulation.levels = std::make_unique<FinerLevels>(description, std::move(layout), regions);
    add_finer_levels(simulation, description, *simulation.levels, options);
  }
  for (size_t set = 0; set < description.sets.size(); ++set) {
    if (!component_of(description.sets[set]).has_nodes) continue;
    simulation.nodes.push_back(set_up_nodes(set, simulation, description, regions, periods, options));
    server.nodes[set] = simulation.nodes.back().server.get();
  }
  for (CalcServer* level : options.is_check ? std::vector<CalcServer*>() : server.levels()) level->start();
  return simulation;
} catch (const NoDoubleError& error) {
  blame_doubles(description, error);
}

}  // namespace sphlume
