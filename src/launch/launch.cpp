#include "launch/launch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "core/files.hpp"

namespace sphlume {
namespace {

using Form = FormulaTool::Form;

/// Each costs a register or two in every work-item.
constexpr int most_totals = 48;

/// What a launch has done so far, as far as it limits what may join it.
class Hazards {
 public:
  explicit Hazards(Variables& variables) : variables_(variables) {}

  [[nodiscard]] bool admits(const FormulaTool& tool) const {
    if (tool.form == Form::set) return true;
    if (closed_ || totals_ >= most_totals || overlap(tool.reads, scalars_)) return false;
    return tool.form == Form::each ||
           (!overlap(tool.neighbour_reads, written_) && !overlap(tool.reads, late_));
  }

  void note(const FormulaTool& tool, const Sets& sets) {
    closed_ = closed_ || tool.form == Form::set;
    const bool is_late = tool.form == Form::pairs || overlap(tool.reads, late_);
    for (const auto& [index, on] : tool.writes) {
      const Variable& variable = variables_[index];
      if (variable.is_scalar() && !scalars_.contains(index)) totals_ += variable.type.components();
      (variable.is_scalar() ? scalars_ : written_)[index] |= on;
      // One node holds a field's value for a whole family, so it is late for all of it.
      if (is_late) late_[index] |= sets.whole_families(on);
    }
  }

 private:
  Variables& variables_;
  Touched written_;  ///< fields; neighbours would be read as they were before
  Touched late_;     ///< fields that are not known until the loop over neighbours has ended
  Touched scalars_;  ///< not known until all particles are done
  int totals_ = 0;
  bool closed_ = false;
};

}  // namespace

std::string GeneratedProgram::add(const std::string& kernel) {
  const auto [entry, is_new] = names_.try_emplace(kernel, fmt::format("formulas{}", names_.size()));
  if (is_new) source_ += fmt::format("#define NAME {}\n{}#undef NAME\n\n", entry->second, kernel);
  return entry->second;
}

Program build_on_formulas(const std::string& source, CalcServer& server) {
  std::vector<std::string> defines = case_defines(server.variables.dims(), server.variables.is_double());
  defines.push_back(fmt::format("LANES={}", Neighbours::lanes_for(server.device)));
  defines.push_back(fmt::format("WILD_SLOT={}", offsetof(Status, wild_slot)));
  return server.device.build(
      grid_source(server.particles.search) + read_resource("kernels/formulas.cl") + source, defines);
}

void GeneratedProgram::build(CalcServer& server) {
  if (!source_.empty()) program_ = build_on_formulas(source_, server);
}

FormulaTool* formula_of(Tool& tool) {
  auto* launch = dynamic_cast<Launch*>(&tool);
  return launch != nullptr ? &launch->first_tool() : nullptr;
}

bool Launch::absorb(const Launch& next, CalcServer& server) {
  if (next.trigger != trigger || next.depth != depth) return false;
  Hazards hazards(server.variables);
  for (const FormulaTool& tool : tools_) hazards.note(tool, server.particles.sets);
  for (const FormulaTool& tool : next.tools_) {
    if (!hazards.admits(tool)) return false;
    hazards.note(tool, server.particles.sets);
  }
  tools_.insert(tools_.end(), next.tools_.begin(), next.tools_.end());
  name += " + " + next.name;
  return true;
}

Access Launch::access() const {
  if (traced_access_) return *traced_access_;
  Access access;
  for (const FormulaTool& tool : tools_) {
    merge(access.reads, tool.reads);
    merge(access.reads, tool.neighbour_reads);
    merge(access.writes, tool.writes);
    if (tool.form == Form::pairs) access.pairs.emplace_back(tool.on, tool.from);
  }
  return access;
}

Access Launch::traced_access(const Sets& sets) const {
  Access access;
  const auto note = [&](std::vector<NodeId> roots, const std::vector<Store>& stores, SetMask own,
                        SetMask other) {
    for (const Store& store : stores) {
      roots.push_back(store.value);
      access.writes[store.variable] |= own;
    }
    for (const NodeId id : trace_.graph.needed_by(roots)) {
      const auto [source, index, component] = trace_.graph[id].input;
      if (trace_.graph[id].op != Op::input || source == kSum) continue;
      access.reads[index] |= source == kScalar ? every_set : source == kSelf ? own : other;
    }
  };
  for (int family = 0; family < family_count; ++family) {
    const Section& section = trace_.sections[family];
    const SetMask own = section.members;
    note(roots_of(section.total_terms), section.stores, own, 0);
    for (int other = 0; other < family_count; ++other) {
      if (section.pair_terms[other].empty()) continue;
      access.pairs.emplace_back(section.visitors[other], sets.mask_of(families[other]));
      note(roots_of(section.pair_terms[other]), {}, own, access.pairs.back().second);
    }
  }
  note({}, trace_.scalar_stores, every_set, 0);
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
                          [](const Section& each) { return each.is_partial && !each.empty(); }))
    touched[variables["particle.set"].index] = every_set;
  for (const auto& [index, sets] : touched) {
    if (variables[index].is_field()) fields_.push_back(index);
  }
  for (int family = 0; family < family_count; ++family) {
    for (const NodeId id : trace_.graph.needed_by(trace_.pair_roots(family))) {
      const Node& node = trace_.graph[id];
      if (node.op == Op::input && node.input.source == kOther) of_ghosts_.insert({node.input.index, family});
    }
  }
  const bool several = server.device.ranks.are_several();
  const auto write = [&](const std::string& parameters, const auto& body,
                         const std::string& group = "GROUP") {
    KernelWriter out(trace_, variables, fields_, parameters, group);
    body(out);
    return program->add(out.finish());
  };

  if (trace_.has_pairs() && !server.plain) {
    const bool gpu = server.device.loops() == Loops::gpu;
    RecordLayouts layouts;
    for (int family = 0; family < family_count; ++family) {
      layouts[family] = lay_out_records(trace_.graph, trace_.pair_roots(family), gpu);
      records_ = std::max(records_, layouts[family].records());
    }
    shape_ = SweepShape::on(server.device, records_);
    packing_ =
        write(record_parameters(records_, ""), [&](KernelWriter& out) { write_packing(out, layouts); });
    sweep_ = write(
        record_parameters(records_, "const") + ", LIST_PARAMETERS, uint begin" +
            (several ? ", BORDER_PARAMETERS" : ""),
        [&](KernelWriter& out) { write_sweep(out, layouts, records_, server.device); },
        std::to_string(shape_.group));
  } else if (!std::ranges::all_of(trace_.sections, &Section::empty)) {
    loop_ = write(trace_.has_pairs() ? ", CELL_PARAMETERS" : "", write_particle_loop);
  }
  if (!trace_.totals.empty() && (several || server.device.loops() == Loops::gpu))
    summing_ = write(", __global total* restrict sums", write_summing);
  if (!trace_.scalar_stores.empty()) closing_ = write("", write_closing);
}

Kernel Launch::bind(const std::string& kernel_name, CalcServer& server, const FamilyStarts& starts,
                    std::uint32_t place, bool rehearsal) {
  Kernel kernel = program_->kernel(kernel_name);
  bind_formula_kernel(kernel, server, rehearsal ? FamilyStarts{} : starts, partials_,
                      rehearsal ? UINT32_MAX : place, fields_);
  if (kernel_name == packing_ || kernel_name == sweep_) {
    for (int k = 0; k < records_; ++k) kernel.add(server.particles.records(k));
  }
  return kernel;
}

void Launch::reserve_partials(CalcServer& server, size_t groups) {
  const size_t most = std::max<size_t>(groups, server.device.ranks.size());
  server.device.reserve(partials_, most * trace_.totals.size() * sizeof(double));
}

std::uint32_t Launch::enqueue_sweep(CalcServer& server, bool rehearsal) {
  Device& device = server.device;
  ParticleStore& particles = server.particles;
  const Neighbours& neighbours = particles.neighbours();
  const bool several = device.ranks.are_several();
  const std::uint32_t per_group = shape_.clusters;
  const std::vector<Neighbours::Page> nothing(1);
  const auto& pages = rehearsal ? nothing : neighbours.pages();
  reserve_partials(server,
                   pages.empty() ? 0 : (several ? 2 : 1) * std::bit_ceil(pages.back().end / per_group + 1));
  const auto [first_cluster, end_cluster] =
      neighbours.family_clusters().span_of([&](int family) { return !trace_.sections[family].empty(); });
  std::uint32_t groups = 0;
  const auto pass = [&](const FamilyStarts& packed, std::uint32_t border) {
    device.launch_items(bind(packing_, server, packed, 0, rehearsal), packed.end() - packed.at.front());
    for (Neighbours::Page page : pages) {
      const std::uint32_t begin = std::clamp(first_cluster / per_group * per_group, page.first, page.end);
      page.end = std::clamp(end_cluster, begin, page.end);
      Kernel sweep = bind(sweep_, server, particles.starts, groups, rehearsal);
      neighbours.bind_lists(sweep, page);
      sweep.add(begin);
      if (several) sweep.add(neighbours.at_border());
      if (several) sweep.add(border);
      const std::uint32_t more = std::max(1U, (page.end - begin + per_group - 1) / per_group);
      device.launch(sweep, more, shape_.group,
                    device.loops() == Loops::gpu ? (begin - page.first) / per_group : 0);
      groups += more;
    }
  };
  Halo* halo = rehearsal ? nullptr : particles.halo();
  if (halo != nullptr) halo->start(of_ghosts_);
  pass(particles.starts, 0);
  if (halo == nullptr) return groups;
  halo->finish();
  pass(neighbours.ghost_starts(), 1);
  return groups;
}

std::uint32_t Launch::enqueue_loop(CalcServer& server, bool rehearsal) {
  ParticleStore& particles = server.particles;
  if (Halo* halo = rehearsal ? nullptr : particles.halo()) {
    halo->start(of_ghosts_);
    halo->finish();
  }
  const std::uint32_t groups = server.device.groups_for(particles.count());
  reserve_partials(server, groups);
  Kernel loop = bind(loop_, server, particles.starts, 0, rehearsal);
  if (trace_.has_pairs()) particles.neighbours().bind_cells(loop);
  server.device.launch(loop, groups);
  return groups;
}

std::uint32_t Launch::sum_partials(CalcServer& server, std::uint32_t partials, std::uint32_t groups,
                                   bool rehearsal) {
  server.device.reserve(sums_, partials_.bytes());
  Kernel summing = bind(summing_, server, {}, partials, rehearsal);
  summing.add(sums_);
  server.device.launch(summing, groups);
  std::swap(partials_, sums_);
  return groups;
}

void Launch::enqueue(CalcServer& server, bool rehearsal) {
  Device& device = server.device;
  std::uint32_t partials = !sweep_.empty()  ? enqueue_sweep(server, rehearsal)
                           : !loop_.empty() ? enqueue_loop(server, rehearsal)
                                            : 0;
  // One group of a GPU would take longer over many than a launch does.
  constexpr std::uint32_t most_for_one_group = 2048;
  if (!summing_.empty() && partials > most_for_one_group && device.loops() == Loops::gpu)
    partials = sum_partials(server, partials, device.groups_for(partials), rehearsal);
  if (!summing_.empty() && (rehearsal || device.ranks.are_several()))
    partials = sum_partials(server, partials, 1, rehearsal);
  if (!summing_.empty() && !rehearsal && device.ranks.are_several()) {
    // Every rank then closes the same numbers in the same way, so their scalars keep the same bits.
    const size_t bytes = trace_.totals.size() * (device.info().has_double ? sizeof(double) : sizeof(float));
    device.write(partials_, device.ranks.gather_equal(device.download<std::byte>(partials_, bytes)));
    partials = device.ranks.size();
  }
  if (!closing_.empty()) device.launch(bind(closing_, server, {}, partials, rehearsal), 1);
}

void Launch::prepare(CalcServer& server) { enqueue(server, true); }

void Launch::run(CalcServer& server) { enqueue(server, false); }

}  // namespace sphlume
