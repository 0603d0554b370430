#include "setup/simulation.hpp"

#include "setup/declare.hpp"
#include "setup/order.hpp"
#include "setup/pipeline.hpp"
#include "setup/storage.hpp"

namespace sphlume {
namespace {

void read_time(const Element& time, CalcServer& server) {
  if (time.has("end") == time.has("steps")) {
    throw CaseError(time.where,
                    R"(say when the run ends, with either <Time end="seconds"/> or <Time steps="count"/>.)");
  }
  if (time.has("steps")) {
    server.clock.last_step = server.variables.count(time, "steps", 1e15);
  } else {
    server.clock.end =
        server.variables.number(time.at("end")) == 0 ? 0 : server.variables.positive(time, "end");
  }
}

}  // namespace

Simulation set_up(const CaseDescription& description, Device& device, const SetUpOptions& options) {
  auto made = std::make_unique<CalcServer>(device, read_dims(description.settings));
  CalcServer& server = *made;
  server.plain = options.plain;
  declare_variables(description, server.variables);
  Layout layout = lay_out(description, server);
  read_time(description.singles.at("Time"), server);
  declare_facts(description, layout, server);
  place_probes(description, layout, server);
  choose_domain(description, layout, server);
  settle_variables(description, server.variables);

  OutputPlan output = plan_output(description, server);
  Touched observed = output.totals.reads();
  merge(observed, output.probes.reads());
  Registry registry(options.trusted);
  for (const Declaration& plugin : description.plugins) registry.load(plugin.element);
  build_pipeline(order_tools(description.tools), registry, observed, server);
  check_periods(description, server);
  allocate_and_compile(initial_fields(description, layout, server), output.kept_fields, server);
  server.start();
  return {std::move(made), std::move(output)};
}

}  // namespace sphlume
