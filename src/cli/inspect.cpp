// `check` and `tools`, and what `run` prints of the same.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <cmath>

#include "cli/cluster.hpp"
#include "cli/in_python.hpp"
#include "io/frames.hpp"
#include "plan/order.hpp"
#include "plugins/library.hpp"
#include "run/setup_file.hpp"
#include "setup/estimates.hpp"
#include "setup/pipeline.hpp"
#include "setup/simulation.hpp"
#include "setup/storage.hpp"

namespace sphlume {
namespace {

/// As a run of one frame would.
void write_state(const CaseDescription& description, const Simulation& simulation,
                 const std::filesystem::path& folder) {
  std::filesystem::create_directory(folder / "frames");
  OutputPlan plan = simulation.output;
  plan.format = "hdf";
  const std::set<int> fields(plan.kept_fields.begin(), plan.kept_fields.end());
  plan.fields.assign(fields.begin(), fields.end());
  FrameWriter frames(folder, plan, *simulation.server);
  frames.add();
  frames.wait();
  write_setup(folder, description, plan, *simulation.server);
}

/// By way of a folder that lasts until the state has been drawn.
int draw_state(const CaseDescription& description, const Simulation& simulation, const std::string& picture) {
  std::string folder = std::filesystem::temp_directory_path() / "sphlume-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) throw RunError(fmt::format("cannot make the folder '{}'.", folder));
  const auto remove = [](const std::string* path) {
    std::error_code ignored;
    std::filesystem::remove_all(*path, ignored);
  };
  const std::unique_ptr<std::string, decltype(remove)> removal(&folder);
  write_state(description, simulation, folder);
  std::vector<std::string> arguments{"picture", folder, "--output=" + picture};
  if (simulation.finer) arguments.emplace_back("--field=spacing");
  return python_command(arguments);
}

/// As XML, with full names. A tool's formulas may leave out the prefix of its own name.
std::string describe_expansion(const CaseDescription& description) {
  const auto group = [](const char* name, const std::vector<Declaration>& declarations) {
    Element all{.name = name};
    for (const auto& [element, scope, value_scope] : declarations) {
      Element& copy = all.children.emplace_back(element);
      // The names of anchors are full already.
      if (copy.name != "Anchor" && copy.name != "Column" && copy.has("name"))
        copy.attributes["name"].value = scope.qualify(copy.at("name").value);
      else if (copy.name != "Anchor" && scope.is_preset())
        copy.attributes["scope"] = {scope.qualify(""), {}};
    }
    return all;
  };
  Mistakes none;
  std::vector<Declaration> tools = order_tools(tools_on_nodes_of("", description), none);
  for (const Element& set : description.sets) {
    if (!component_of(set).has_nodes) continue;
    std::ranges::copy(order_tools(tools_on_nodes_of(set.at("name").value, description), none),
                      std::back_inserter(tools));
  }
  return to_xml(
      {.name = "Expanded",
       .children = {group("Variables", description.variables), group("Initials", description.initials),
                    group("Requirements", description.requirements), group("Tools", tools),
                    group("Totals", description.totals), group("Bodies", description.bodies),
                    group("Probes", description.columns)}});
}

int check_case(const Options& options, const Ranks& ranks) {
  if (ranks.are_several() && !options.picture.empty())
    throw CaseError("--picture takes one process. Run this check without mpirun.");
  const CaseDescription description = read_case(options.case_file, options.overrides);
  const auto device = open_device(options, ranks);
  const Simulation simulation =
      set_up(description, *device, {.plain = options.plain, .trusted = options.trust, .is_check = true});
  CalcServer& server = *simulation.server;
  const SearchSpec& search = server.particles.search;
  spdlog::info("{}", describe_particles(server));
  for (const std::string& line : simulation.inventory.sets) spdlog::info("{}", line);
  for (const std::string& warning : simulation.inventory.warnings) spdlog::warn("{}", warning);
  spdlog::info("Domain: {} to {}", to_string(search.domain.min, search.dims),
               to_string(search.domain.max, search.dims));
  const int status = options.picture.empty() ? 0 : draw_state(description, simulation, options.picture);
  const double dt = estimate_time_step(simulation.pipeline, server);
  auto memory = static_cast<double>(device->peak_bytes());
  for (const Simulation* level = &simulation; level != nullptr; level = level->finer.get())
    memory += estimate_working_memory(level->pipeline, *level->server);
  spdlog::info("Memory: some {:.1f} MB of {:.0f} MB", 1e-6 * memory,
               1e-6 * static_cast<double>(device->info().memory));
  if (dt > 0) {
    const double steps = std::ceil(server.clock.end / dt);
    spdlog::info(
        "Time step: some {:.3g} s at first{}", dt,
        std::isinf(steps) ? "" : fmt::format(", so some {:.0f} steps to {:.12g} s", steps, server.clock.end));
  }
  if (dt > 0 && server.finer != nullptr)
    spdlog::info("Each finer level takes two steps or more in one of the coarser's.");
  for (const Simulation* level = &simulation; level != nullptr && options.pipeline && ranks.is_first();
       level = level->finer.get()) {
    if (server.finer != nullptr) fmt::print("Level {}\n", level->server->level());
    fmt::print("{}{}", describe_pipeline(level->pipeline.plan), describe_storage(*level->server));
  }
  for (const Simulation& nodes : simulation.nodes) {
    if (!options.pipeline || !ranks.is_first()) break;
    fmt::print("Nodes\n{}{}", describe_pipeline(nodes.pipeline.plan), describe_storage(*nodes.server));
  }
  if (options.expanded && ranks.is_first()) fmt::print("{}", describe_expansion(description));
  if (options.opencl && ranks.is_first()) fmt::print("{}", simulation.opencl);
  return status;
}

}  // namespace

std::string describe_particles(const CalcServer& server) {
  constexpr size_t most_listed = 20;
  std::vector<std::string> counts;
  for (const ParticleSet& set : server.particles.sets.all()) {
    if (counts.size() <= most_listed) counts.push_back(fmt::format("{} {}", set.name, set.initial_count));
  }
  if (counts.size() > most_listed)
    counts.back() = fmt::format("and {} more sets", server.particles.sets.all().size() - most_listed);
  std::string of_nodes;
  for (const auto& [set, nodes] : server.nodes) {
    of_nodes += fmt::format("\nNodes of {} at {:.6g} m: {}", server.particles.sets.all()[set].name,
                            nodes->particles.search.spacing, nodes->particles.total());
  }
  return fmt::format("Particles{}: {} ({}{}){}{}",
                     server.finer == nullptr && server.level() == 0
                         ? ""
                         : fmt::format(" at {:.6g} m", server.particles.search.spacing),
                     server.particles.total(), server.clock.steps > 0 ? "at the start: " : "",
                     fmt::join(counts, ", "),
                     server.finer == nullptr ? "" : "\n" + describe_particles(*server.finer), of_nodes);
}

void print_profile(Device& device, std::uint64_t step_count) {
  const auto timings = device.take_timings();
  double all = 0;
  for (const auto& [tool, timing] : timings) all += timing.seconds;
  const double steps = std::max(1.0, static_cast<double>(step_count));
  spdlog::info("{:>10} {:>6} {:>9}  {}", "ms a step", "%", "launches", "tool");
  for (const auto& [tool, timing] : timings) {
    spdlog::info("{:10.4f} {:6.1f} {:9}  {}", 1e3 * timing.seconds / steps, 100 * timing.seconds / all,
                 timing.launches, tool);
  }
  spdlog::info("{:10.4f} on the device in all", 1e3 * all / steps);
}

void write_initial_state(const CaseDescription& description, Device& device,
                         const std::filesystem::path& folder) {
  write_state(description, set_up(description, device, {.is_check = true}), folder);
}

int check_command(const Options& options) {
  return on_ranks([&](const Ranks& ranks) { return check_case(options, ranks); });
}

int tools_command(const std::optional<std::string>& plugin) {
  fmt::print("{}", reference_page(plugin ? load_plugin(std::filesystem::absolute(*plugin), {"--plugin"})
                                         : Registry(false).types()));
  return 0;
}

}  // namespace sphlume
