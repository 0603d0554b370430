#include "launch/launch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/files.hpp"

namespace sphlume {

std::string GeneratedProgram::add(const std::string& kernel) {
  std::string name = fmt::format("formulas_{:016x}", std::hash<std::string>{}(kernel));
  kernels_[name] = fmt::format(
      "#define NAME {0}\n#define GIVEN {0}_parameters\n#define ROW {0}_row\n{1}#undef NAME\n#undef "
      "GIVEN\n#undef ROW\n\n",
      name, kernel);
  return name;
}

std::string GeneratedProgram::source() const {
  std::string all;
  for (const auto& [name, text] : kernels_) all += text;
  return all;
}

Program build_on_formulas(const std::string& source, CalcServer& server,
                          const std::map<std::string, std::string>& kernels) {
  std::vector<std::string> defines = case_defines(server.variables.dims(), server.variables.is_double());
  defines.push_back(fmt::format("LANES={}", Neighbours::lanes_for(server.device)));
  defines.push_back(fmt::format("NON_FINITE_SLOT={}", offsetof(Status, non_finite_slot)));
  defines.push_back(fmt::format("GROUPS_DONE={}", offsetof(Status, groups_done)));
  return server.device.build_generated(grid_source(server.particles.search) +
                                           read_resource("kernels/list_format.cl") +
                                           read_resource("kernels/formulas.cl") + source,
                                       kernels, defines);
}

void GeneratedProgram::build(CalcServer& server) {
  if (!kernels_.empty()) program_ = build_on_formulas(read_resource("kernels/rows.cl"), server, kernels_);
}

Access Launch::access() const { return traced_access_ ? *traced_access_ : access_of(tools_); }

Access Launch::traced_access(const Sets& sets) const {
  Access access;
  const auto note = [&](std::vector<NodeId> roots, const std::vector<Store>& stores, const SetMask& own,
                        const SetMask& other) {
    for (const Store& store : stores) {
      roots.push_back(store.value);
      access.writes[store.variable] |= own;
    }
    for (const NodeId id : trace_.graph.needed_by(roots)) {
      const auto [source, index, component] = trace_.graph[id].input;
      if (trace_.graph[id].op != Op::input || source == kSum || source == kRow) continue;
      access.reads[index] |= source == kScalar ? every_set : source == kSelf ? own : other;
    }
  };
  for (int family = 0; family < family_count; ++family) {
    const Section& section = trace_.sections[family];
    const SetMask& own = section.members;
    note(roots_of(section.total_terms), section.stores, own, {});
    for (int other = 0; other < family_count; ++other) {
      if (section.pair_terms[other].empty()) continue;
      access.pairs.emplace_back(section.visitors[other], sets.mask_of(families[other]));
      note(section.pair_roots(other), {}, own, access.pairs.back().second);
      if (const auto condition = section.visits_if[other]) note({*condition}, {}, own, {});
    }
  }
  if (!trace_.region.empty()) access.pairs.emplace_back();
  note(roots_of(trace_.row.total_terms), trace_.row.stores, every_set, {});
  note(trace_.region, trace_.scalar_stores, every_set, {});
  return access;
}

void Launch::trace(CalcServer& server) {
  trace_ = trace_tools(tools_, server);
  traced_access_ = traced_access(server.particles.sets);
  // A store to some components keeps the others, so the field has to be there before it.
  for (int family = 0; family < family_count; ++family) {
    std::map<int, int> components;
    for (const Store& store : trace_.sections[family].stores) ++components[store.variable];
    for (const auto& [index, stored] : components) {
      if (stored < server.variables[index].type.components()) {
        traced_access_->reads[index] |= trace_.sections[family].members;
      }
    }
  }
}

void Launch::generate(CalcServer& server, const Touched& read_later,
                      const std::shared_ptr<GeneratedProgram>& program) {
  program_ = program;
  Variables& variables = server.variables;
  for (Section& section : trace_.sections) {
    std::erase_if(section.stores, [&](const Store& store) {
      const Variable::Storage storage = variables[store.variable].storage;
      return storage == Variable::Storage::none ||
             (storage == Variable::Storage::scratch && !read_later.contains(store.variable));
    });
  }
  const Access used = traced_access(server.particles.sets);
  Touched touched = used.reads;
  merge(touched, used.writes);
  if (std::ranges::any_of(trace_.sections,
                          [](const Section& each) { return each.is_partial() && !each.empty(); }))
    touched[variables["particle.set"].index] = every_set;
  for (const auto& [index, sets] : touched) {
    if (variables[index].is_field()) fields_.push_back(index);
  }
  const std::optional<size_t> table = tools_.front().table;
  table ? generate_for_rows(*table, server) : generate_for_particles(server);
}

KernelCall Launch::write_kernel(CalcServer& server, const std::string& parameters,
                                const std::function<void(KernelWriter&)>& body, const std::string& group) {
  KernelWriter out(trace_, server.variables, fields_, parameters, group);
  out.has_numbers = program_->has_numbers;
  body(out);
  return {program_->add(out.finish(server.device)), out.upload_parameters(server.device)};
}

void Launch::generate_for_particles(CalcServer& server) {
  for (int family = 0; family < family_count; ++family) {
    for (const NodeId id : trace_.graph.needed_by(trace_.pair_roots(family))) {
      const Node& node = trace_.graph[id];
      if (node.op == Op::input && node.input.source == kOther) of_ghosts_.insert({node.input.index, family});
    }
  }
  const bool several = server.device.ranks.are_several();
  const bool has_particles = !std::ranges::all_of(trace_.sections, &Section::empty);
  // The last group would take longer over the totals of many than a launch does.
  closes_itself_ = has_particles && !trace_.scalar_stores.empty() && server.device.has_coherent_groups() &&
                   !several && !server.plain && server.particles.total() <= few_particles;
  const std::string closes = closes_itself_ ? ", uint closes" : "";
  const auto close = [&](KernelWriter& out) {
    if (closes_itself_) write_closing_by_last_group(out);
  };
  if (trace_.has_pairs() && !server.plain) {
    const bool gpu = server.device.loops() == Loops::gpu;
    RecordLayouts layouts;
    for (int family = 0; family < family_count; ++family)
      layouts[family] = lay_out_records(trace_.graph, trace_.pair_roots(family), gpu);
    shape_ =
        SweepShape::of(trace_, layouts, server.device, server.particles.total() / server.device.ranks.size());
    RecordLayouts packed;
    for (int family = 0; family < family_count; ++family) {
      if (shape_.is_packed[family]) packed[family] = layouts[family];
    }
    for (int k = 0; k < std::ranges::max(packed, {}, &RecordLayout::words).records(); ++k) {
      // Ghosts of every family lie behind all own particles.
      records_.push_back(several ? FamilySpan() : FamilySpan::covering([&](int family) {
        return packed[family].records() > k;
      }));
    }
    if (!records_.empty()) {
      packing_ = write_kernel(server, record_parameters(static_cast<int>(records_.size()), ""),
                              [&](KernelWriter& out) {
                                out.declare_record_origins(records_);
                                write_packing(out, packed);
                              });
    }
    sweep_ = write_kernel(
        server,
        record_parameters(static_cast<int>(records_.size()), "const") + ", LIST_PARAMETERS, uint begin" +
            (several ? ", BORDER_PARAMETERS" : closes),
        [&](KernelWriter& out) {
          out.declare_record_origins(records_);
          write_sweep(out, layouts, shape_, server.device);
          close(out);
        },
        std::to_string(shape_.group));
  } else if (has_particles) {
    loop_ = write_kernel(server, trace_.has_pairs() ? ", CELL_PARAMETERS" : closes, [&](KernelWriter& out) {
      write_particle_loop(out);
      close(out);
    });
  }
  if (closes_itself_) return;
  if (!trace_.totals.empty() && (several || server.device.loops() == Loops::gpu))
    summing_ = write_kernel(server, ", __global total* restrict sums", write_summing);
  if (!trace_.scalar_stores.empty()) closing_ = write_kernel(server, "", write_closing);
}

}  // namespace sphlume
