#include "setup/storage.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "plan/storage.hpp"
#include "setup/estimates.hpp"

namespace sphlume {
namespace {

using Storage = Variable::Storage;

/// A scalar or a set's field stays a constant in the kernels unless some tool writes it.
void find_constants(Plan& plan, CalcServer& server) {
  Touched writes = all_writes(plan);
  // Nodes also take, as it changes, each scalar they read that their host does not hold constant.
  if (server.host != nullptr) {
    for (const Step* step : plan.all_steps()) {
      for (const auto& [index, sets] : step->access.reads) {
        if (server.host->variables[index].storage == Storage::block) writes[index] = every_set;
      }
    }
  }
  for (const Variable& variable : server.variables) {
    const auto source =
        variable.is_scalar() && server.coarser != nullptr ? variable.from_coarser : std::nullopt;
    if (source && server.coarser->variables[*source].storage != Storage::constant)
      writes[variable.index] = every_set;
  }
  for (const auto& [index, sets] : writes) {
    Variable& variable = server.variables[index];
    if (variable.table || variable.column) {
      server.variables[variable.column.value_or(index)].storage = Storage::cells;
    } else if (variable.is_scalar()) {
      server.scalars.place(variable);
    }
  }
  for (Variable& cell : server.variables) {
    if (cell.column && server.variables[*cell.column].storage == Storage::cells) server.scalars.place(cell);
  }
  server.scalars.upload(server.variables.curves(), server.variables.is_double() ? Number::f64 : Number::f32,
                        server.variables.sampled());
  for (const Variable& field : server.variables.fields()) plan.symbols[field.index].uniform = field.uniform;
  settle_uniform_values(plan);
  for (Variable& field : server.variables.fields()) field.uniform = plan.symbols[field.index].uniform;
}

/// From then on, the access of a launch has just the loads and stores that its formulas come down to.
void trace_launches(Pipeline& pipeline, CalcServer& server) {
  for (size_t phase = 0; phase < phases.size(); ++phase) {
    for (size_t k = 0; k < pipeline.launches[phase].size(); ++k) {
      Launch* launch = pipeline.launches[phase][k];
      if (launch == nullptr) continue;
      launch->trace(server);
      pipeline.plan.lists[phase][k].access = launch->access();
    }
  }
}

std::set<FamilySpan> possible_homes(const CalcServer& server) {
  const ParticleStore& particles = server.particles;
  std::set<FamilySpan> homes;
  if (server.plain || particles.may_be_replaced || server.device.ranks.are_several()) return homes;
  for (const FamilySpan span : {FamilySpan{0, 1}, {1, 2}, {1, 3}, {2, 3}}) {
    if (particles.count(span) > 0 && particles.count(span) < particles.count()) homes.insert(span);
  }
  return homes;
}

void allocate_fields(const std::map<int, FieldStorage>& fields, CalcServer& server) {
  for (const auto& [index, planned] : fields) {
    Variable& field = server.variables[index];
    field.storage = planned.kind == FieldStorage::Kind::state     ? Storage::state
                    : planned.kind == FieldStorage::Kind::scratch ? Storage::scratch
                                                                  : Storage::none;
    field.ends_with_set_up = planned.ends_with_set_up;
    field.idle = planned.idle;
    field.home = planned.home;
    if (field.storage == Storage::state || planned.owner == index)
      field.buffer = server.particles.allocate(field.stored_bytes(), field.home);
    if (field.storage == Storage::state) server.device.zero(field.buffer, field.buffer.bytes());
  }
  for (const auto& [index, planned] : fields) {
    if (planned.owner >= 0) server.variables[index].buffer = server.variables[planned.owner].buffer;
  }
}

void allocate_array(Variable& array, CalcServer& server) {
  array.storage = Storage::state;
  array.buffer = server.device.allocate(array.length * array.type.bytes());
  server.device.fill(array.buffer, pack(server.variables.initial(array), array.type), array.length);
}

void upload_first_values(const InitialFields& initial, CalcServer& server) {
  for (const InitialValues& values : initial) {
    const Variable& field = server.variables[values.field];
    const Family family = server.particles.sets.all()[values.set].family;
    if (field.storage != Storage::state || (field.home && !field.home->contains(static_cast<int>(family))))
      continue;
    const size_t size = field.type.bytes();
    const size_t first = values.first_slot - server.particles.first_slot(field);
    const Buffer padded = field.is_packed() ? server.device.allocate(values.count * size) : field.buffer;
    const size_t offset = field.is_packed() ? 0 : first * size;
    values.bytes ? server.device.write(padded, {values.bytes.get(), values.count * size}, offset)
                 : server.device.fill(padded, pack(values.uniform, field.type), values.count, offset);
    if (field.is_packed())
      server.device.copy_rows({padded, 0, size}, {field.buffer, first, field.stored_bytes()}, values.count);
  }
}

/// Kernels with their numbers compiled in are a few percent quicker on a GPU, and have to be compiled for
/// each case. That pays from some ten seconds of stepping on.
bool is_long_run(const Pipeline& pipeline, CalcServer& server) {
  constexpr double least_particle_steps = 1e10;
  if (server.device.loops() != Loops::gpu || server.plain) return false;
  const Clock& clock = server.clock;
  const double dt = std::isinf(clock.end) ? 0 : estimate_time_step(pipeline, server);
  const double steps = std::isinf(clock.end) ? static_cast<double>(clock.last_step)
                       : dt > 0              ? clock.end / dt
                                             : 0;
  return steps * static_cast<double>(server.particles.total()) >= least_particle_steps;
}

void note_wanted_pairs(const Plan& plan, SearchSpec& search) {
  const auto visitors = plan_visitors(plan);
  for (int other = 0; other < family_count; ++other) {
    if (visitors[other]) search.visited |= 1U << other;
    const SetMask sets = visitors[other].value_or(SetMask());
    for (int own = 0; own < family_count; ++own) search.wanted[own][other] = sets.meets(plan.families[own]);
    search.idle[other] = plan.whole_families(sets) - sets;
  }
}

double count_pair_operations(const Pipeline& pipeline) {
  constexpr auto phase = static_cast<size_t>(Phase::steps);
  size_t operations = 0;
  for (size_t k = 0; k < pipeline.launches[phase].size(); ++k) {
    const Launch* launch = pipeline.launches[phase][k];
    if (launch == nullptr || pipeline.plan.lists[phase][k].depth > 0) continue;
    const Graph& graph = launch->traced().graph;
    const std::vector<NodeId> nodes = graph.needed_by(roots_of(launch->traced().sections[0].pair_terms[0]));
    operations += std::ranges::count_if(nodes, [&](NodeId id) { return (graph[id].sources & kOther) != 0; });
  }
  return static_cast<double>(operations);
}

std::string name_of(FamilySpan span, const Sets& sets) {
  if (span.first == 0) return "fluids";
  if (sets.solids() == sets.mask_of(Family::solids))
    return span.first == 2 ? "others" : span.end == 2 ? "solids" : "solids and others";
  return span.first == 2 ? "bodies" : span.end == 2 ? "walls" : "solids";
}

}  // namespace

void allocate_storage(const InitialFields& initial, const std::vector<int>& written_out, Pipeline& pipeline,
                      CalcServer& server) {
  find_constants(pipeline.plan, server);
  trace_launches(pipeline, server);
  allocate_fields(plan_storage(pipeline.plan, written_out, possible_homes(server)), server);
  for (Variable& variable : server.variables) {
    if (variable.extent == Variable::Extent::array) allocate_array(variable, server);
  }
  upload_first_values(initial, server);
  server.device.pass_addresses(server.particles.total() <= few_particles);
  note_wanted_pairs(pipeline.plan, server.particles.search);
  server.particles.search.pair_operations = count_pair_operations(pipeline);
  // Patches cost a launch in each step. They know nothing of the moves of other ranks' particles.
  const std::uint64_t particles = server.particles.total();
  const std::uint64_t enough = server.device.info().kind == DeviceKind::gpu ? 100'000 : 10'000;
  if (particles >= enough && !server.device.ranks.are_several())
    server.particles.search.most_patches = particles / 8;
}

std::string describe_storage(CalcServer& server) {
  std::map<std::string, std::vector<std::string>> lists;
  for (const Variable& field : server.variables.fields()) {
    if (field.storage == Storage::none) continue;
    const std::string where = field.home ? name_of(*field.home, server.particles.sets) : "all";
    lists[fmt::format("{} in {}", field.storage == Storage::state ? "state" : "scratch", where)].push_back(
        field.name);
  }
  std::string text = "Fields that take memory:\n";
  for (const auto& [kind, names] : lists) text += fmt::format("  {:<18} {}\n", kind, fmt::join(names, ", "));
  return text;
}

std::shared_ptr<GeneratedProgram> generate_kernels(const Pipeline& pipeline, CalcServer& server) {
  auto program = std::make_shared<GeneratedProgram>();
  program->has_numbers = is_long_run(pipeline, server);
  for (size_t phase = 0; phase < phases.size(); ++phase) {
    const Steps& steps = pipeline.plan.lists[phase];
    Touched read_later;
    for (size_t k = steps.size(); k-- > 0;) {
      if (Launch* launch = pipeline.launches[phase][k]) launch->generate(server, read_later, program);
      merge(read_later, steps[k].access.reads);
    }
  }
  return program;
}

}  // namespace sphlume
