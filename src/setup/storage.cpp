#include "setup/storage.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace sphlume {
namespace {

using Storage = Variable::Storage;

/// Returns whether a field has ceased to be uniform over a set, as new particles bring it other values.
bool mix_in(const Births& births, Variables& variables) {
  bool has_changed = false;
  for (const int index : births.inherited) {
    auto& uniform = variables[index].uniform;
    for (size_t into = 0; into < uniform.size(); ++into) {
      for (size_t from = 0; from < uniform.size() && uniform[into] && births.into.contains(into); ++from) {
        if (!births.from.contains(from) || uniform[from] == uniform[into]) continue;
        uniform[into].reset();
        has_changed = true;
      }
    }
  }
  return has_changed;
}

/// A kernel chooses among a field's uniform values one by one. Past a few, a load is quicker.
void limit_uniform_values(Variable& field, const std::vector<ParticleSet>& sets) {
  constexpr size_t most_values = 6;
  for (const Family family : families) {
    std::set<std::optional<Numbers>> values;
    for (size_t set = 0; set < sets.size(); ++set) {
      if (sets[set].family == family) values.insert(field.uniform[set]);
    }
    for (size_t set = 0; set < sets.size() && values.size() > most_values; ++set) {
      if (sets[set].family == family) field.uniform[set].reset();
    }
  }
}

/// A scalar or a set's field stays a constant in the kernels unless some tool writes it.
void find_constants(CalcServer& server) {
  Touched writes;
  for (const Tool* tool : server.all_tools()) merge(writes, tool->access().writes);
  for (const auto& [index, sets] : writes) {
    Variable& variable = server.variables[index];
    if (variable.table || variable.column) {
      server.variables[variable.column.value_or(index)].storage = Storage::cells;
    } else if (variable.is_scalar()) {
      server.scalars.place(variable);
    }
    for (size_t set = 0; set < variable.uniform.size(); ++set) {
      if (sets.contains(set)) variable.uniform[set].reset();
    }
  }
  for (Variable& field : server.variables.fields()) {
    limit_uniform_values(field, server.particles.sets.all());
  }
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const Tool* tool : server.all_tools()) {
      if (const auto births = tool->access().births) has_changed |= mix_in(*births, server.variables);
    }
  }
  for (Variable& cell : server.variables) {
    if (cell.column && server.variables[*cell.column].storage == Storage::cells) server.scalars.place(cell);
  }
  server.scalars.upload();
}

/// A field is state if it is ever read as an earlier pass, round or order of the particles left it. `fresh`
/// is what has been written since. Returns whether any of the tools [begin, end) may sort.
bool classify_reads(const Tools& tools, size_t begin, size_t end, Touched fresh, Variables& variables) {
  bool sorts = false;
  for (size_t k = begin; k < end; k = end_of_body(tools, k)) {
    const Access access = tools[k]->access();
    for (const auto& [index, sets] : access.reads) {
      Variable& field = variables[index];
      if (!field.is_field() || field.storage == Storage::state) continue;
      const bool outlives = !(sets - fresh[index]).empty() || access.buffers.contains(index);
      field.storage = outlives ? Storage::state : Storage::scratch;
    }
    if (tools[k]->trigger == Trigger{}) merge(fresh, access.writes);
    if (classify_reads(tools, k + 1, end_of_body(tools, k), {}, variables) || access.sorts) {
      fresh.clear();
      sorts = true;
    }
  }
  return sorts;
}

void classify_fields(const std::vector<int>& written_out, CalcServer& server) {
  Variables& variables = server.variables;
  for (Variable& variable : variables) {
    if (variable.is_field()) variable.storage = Storage::none;
  }
  for (const Phase phase : phases)
    classify_reads(server.tools(phase), 0, server.tools(phase).size(), {}, variables);
  for (const char* name : {"r", "id", "particle.set"}) variables[name].storage = Storage::state;
  for (const int index : written_out) {
    Variable& field = variables[index];
    if (!std::ranges::all_of(field.uniform, [](const auto& value) { return value.has_value(); }))
      field.storage = Storage::state;
  }
}

void find_set_up_fields(const std::vector<int>& written_out, CalcServer& server) {
  std::set<int> lasting(written_out.begin(), written_out.end());
  for (const Phase phase : {Phase::steps, Phase::probes}) {
    for (const auto& tool : server.tools(phase)) {
      Access access = tool->access();
      merge(access.reads, access.writes);
      for (const auto& [index, sets] : access.reads) lasting.insert(index);
      for (const int index : access.births.value_or(Births()).inherited) lasting.insert(index);
    }
  }
  for (Variable& field : server.variables.fields()) {
    field.ends_with_set_up = field.is_models && !lasting.contains(field.index);
  }
}

/// Launches take what is uniform as a constant. Any other tool may read a field anywhere.
void find_idle_families(CalcServer& server) {
  Touched read_whole;
  for (const Tool* tool : server.all_tools()) {
    const Access access = tool->access();
    if (dynamic_cast<const Launch*>(tool) == nullptr) merge(read_whole, access.reads);
    for (const int index : access.births.value_or(Births()).inherited) read_whole[index] = every_set;
  }
  const std::vector<ParticleSet>& sets = server.particles.sets.all();
  for (Variable& field : server.variables.fields()) {
    if (field.storage == Storage::none || read_whole.contains(field.index)) continue;
    for (int family = 0; family < family_count; ++family) {
      std::set<std::optional<Numbers>> values;
      for (size_t set = 0; set < sets.size(); ++set) {
        if (sets[set].family == families[family]) values.insert(field.uniform[set]);
      }
      if (values.size() <= 1)
        field.idle[family] = values.empty() ? Numbers(field.type.components()) : *values.begin();
    }
  }
}

/// A field takes memory only in the family that has it, if that never gains particles and no frame needs the
/// field.
void find_homes(const std::vector<int>& written_out, CalcServer& server) {
  SetMask growing;
  for (const Tool* tool : server.all_tools()) growing |= tool->access().births.value_or(Births()).into;
  const ParticleStore& particles = server.particles;
  for (Variable& field : server.variables.fields()) {
    const auto& idle = field.idle;
    const std::optional<Numbers> in_use;
    if (std::ranges::count(idle, in_use) != 1 || std::ranges::count(written_out, field.index) > 0) continue;
    const Family family = families[std::ranges::find(idle, in_use) - idle.begin()];
    const bool is_engines = field.where.file.empty();
    if (!is_engines && family != Family::others && particles.count(family) < particles.count() &&
        !growing.meets(particles.sets.mask_of(family)))
      field.home = family;
  }
}

/// Scratch fields share a buffer if the tools that touch one all come before those that touch the other.
void allocate_scratch(CalcServer& server) {
  std::map<int, std::pair<size_t, size_t>> lives;
  const std::vector<Tool*> tools = server.all_tools();
  for (size_t k = 0; k < tools.size(); ++k) {
    Access access = tools[k]->access();
    merge(access.reads, access.writes);
    for (const auto& [index, sets] : access.reads) {
      if (server.variables[index].storage == Storage::scratch)
        lives.try_emplace(index, k, k).first->second.second = k;
    }
  }
  std::vector<std::pair<int, std::pair<size_t, size_t>>> by_birth(lives.begin(), lives.end());
  std::ranges::stable_sort(by_birth, {}, [](const auto& entry) { return entry.second.first; });
  std::vector<std::pair<const Variable*, size_t>> tenants;
  for (const auto& [index, life] : by_birth) {
    Variable& field = server.variables[index];
    auto vacated = std::ranges::find_if(tenants, [&, birth = life.first](const auto& tenant) {
      return tenant.second < birth && tenant.first->type.bytes() == field.type.bytes() &&
             tenant.first->home == field.home;
    });
    field.buffer = vacated != tenants.end() ? vacated->first->buffer
                                            : server.particles.allocate(field.type.bytes(), field.home);
    if (vacated != tenants.end()) tenants.erase(vacated);
    tenants.emplace_back(&field, life.second);
  }
}

void allocate_array(Variable& array, CalcServer& server) {
  array.storage = Storage::state;
  array.buffer = server.device.allocate(array.length * array.type.bytes());
  server.device.fill(array.buffer, pack(server.variables.initial(array), array.type), array.length);
}

void allocate_state(const InitialFields& initial, CalcServer& server) {
  for (Variable& variable : server.variables) {
    if (variable.extent == Variable::Extent::array) allocate_array(variable, server);
    if (!variable.is_field() || variable.storage != Storage::state) continue;
    variable.buffer = server.particles.allocate(variable.type.bytes(), variable.home);
    server.device.zero(variable.buffer, variable.buffer.bytes());
  }
  for (const InitialValues& values : initial) {
    const Variable& field = server.variables[values.field];
    const Family family = server.particles.sets.all()[values.set].family;
    if (field.storage != Storage::state || field.home.value_or(family) != family) continue;
    const size_t size = field.type.bytes();
    const size_t offset = (values.first_slot - server.particles.first_slot(field)) * size;
    values.bytes ? server.device.write(field.buffer, {values.bytes.get(), values.count * size}, offset)
                 : server.device.fill(field.buffer, pack(values.uniform, field.type), values.count, offset);
  }
}

void note_wanted_pairs(CalcServer& server) {
  const Sets& sets = server.particles.sets;
  SearchSpec& search = server.particles.search;
  for (int other = 0; other < family_count; ++other) {
    SetMask visitors;
    for (const Tool* tool : server.all_tools()) {
      for (const auto& [on, from] : tool->access().pairs) {
        if (!from.meets(sets.mask_of(families[other]))) continue;
        visitors |= on;
        search.visited |= 1U << other;
      }
    }
    for (int own = 0; own < family_count; ++own)
      search.wanted[own][other] = visitors.meets(sets.mask_of(families[own]));
    search.idle[other] = sets.whole_families(visitors) - visitors;
  }
}

}  // namespace

void allocate_storage(const InitialFields& initial, const std::vector<int>& written_out, CalcServer& server) {
  std::vector<Launch*> launches;
  for (Tool* tool : server.all_tools()) {
    if (auto* launch = dynamic_cast<Launch*>(tool)) launches.push_back(launch);
  }
  find_constants(server);
  for (Launch* launch : launches) launch->trace(server);
  classify_fields(written_out, server);
  find_set_up_fields(written_out, server);
  find_idle_families(server);
  if (!server.plain && !server.particles.may_be_replaced && !server.device.ranks.are_several())
    find_homes(written_out, server);
  allocate_state(initial, server);
  allocate_scratch(server);
  note_wanted_pairs(server);
}

std::string describe_storage(CalcServer& server) {
  std::map<std::string, std::vector<std::string>> lists;
  for (const Variable& field : server.variables.fields()) {
    if (field.storage == Storage::none) continue;
    const char* where = !field.home ? "all" : field.home == Family::fluids ? "fluids" : "solids";
    lists[fmt::format("{} in {}", field.storage == Storage::state ? "state" : "scratch", where)].push_back(
        field.name);
  }
  std::string text = "Fields that take memory:\n";
  for (const auto& [kind, names] : lists) text += fmt::format("  {:<19}{}\n", kind, fmt::join(names, ", "));
  return text;
}

std::shared_ptr<GeneratedProgram> generate_kernels(CalcServer& server) {
  auto program = std::make_shared<GeneratedProgram>();
  for (const Phase phase : phases) {
    Touched read_later;
    for (size_t k = server.tools(phase).size(); k-- > 0;) {
      Tool& tool = *server.tools(phase)[k];
      if (auto* launch = dynamic_cast<Launch*>(&tool)) launch->generate(server, read_later, program);
      merge(read_later, tool.access().reads);
    }
  }
  return program;
}

}  // namespace sphlume
