#include "launch/sweeps.hpp"

#include <algorithm>

namespace sphlume {

namespace {

std::set<NodeId> invariants_of(const Trace& trace, const Section& section, const RecordLayouts& layouts) {
  std::set<NodeId> all;
  for (int other = 0; other < family_count; ++other) {
    all.merge(loop_invariants(trace.graph, roots_of(section.pair_terms[other]), layouts[other]));
  }
  return all;
}

/// Calls `write_loop` for each family of neighbours with terms, with `list` and `length` set to its part.
void walk_list(KernelWriter& out, const Section& section, const std::function<void(int)>& write_loop) {
  out.line("__global const uint* list = lists + (size_t)(cluster - first) * stride;");
  out.line("const uint4 parts = lengths[cluster];");
  for (int other = 0; other < family_count; ++other) {
    out.line("{{ const uint length = parts.s{};", other);
    if (!section.pair_terms[other].empty()) write_loop(other);
    out.line("list += length; }}");
  }
}

/// A team goes round as often as its longest list needs. Records are fetched one round ahead, and their slots
/// two.
void write_staged_loop(KernelWriter& out, const Emitter& particle, int family, int other,
                       const RecordLayout& packed) {
  const Section& section = out.trace.sections[family];
  const RecordLayout staged = lay_out_stage(out.trace.graph, roots_of(section.pair_terms[other]), packed);
  const auto fetch = [&](const char* declaration, const char* next) {
    for (int k = 0; k < packed.records(); ++k) out.line("{0}fetched{1} = records{1}[j];", declaration, k);
    out.line("j = {0} + lane < length ? list[{0} + lane] : head;", next);
  };
  out.line("uint j = lane < length ? list[lane] : head;");
  fetch("uint4 ", "LANES");
  out.line("for (uint k = 0; k < longest.s{}; k += LANES) {{ {{", other);
  out.line("const real away = k + lane < length ? 0 : FAR_AWAY;");
  Emitter neighbour = particle.nested();
  out.unpack(neighbour, packed, "fetched{}", Loops::gpu);
  out.pack(neighbour, staged, "stage[{}][bay + lane]");
  out.line("}} TEAM_BARRIER();");
  fetch("", "k + 2 * LANES");
  out.line("const int listed = length - k, own = parts.w + lane - k;");
  out.line("{} for (int n = 0; n < LANES; ++n) {{", family == 0 && other == 0 ? "UNROLL" : "UNROLL_TWICE");
  Emitter pair = particle.nested();
  out.unpack(pair, staged, "stage[{}][bay + n]", Loops::gpu);
  // Where positions are local, what is past the end of a list is out of range already.
  const bool is_local = std::ranges::any_of(
      staged.entries, [&](const auto& entry) { return out.trace.graph[entry.first].op == Op::local; });
  const std::string is_listed = is_local ? "1" : "n < listed";
  out.add_pair_terms(pair, section, other, is_listed, is_listed + " && n != own");
  // It also parts the team's reads of its own fields from the stores behind the loop. A barrier of its own
  // there would make PoCL 3 take the stores' branch for all work-items as it does for the first.
  out.line("}} TEAM_GLOBAL_BARRIER(); }}");
}

/// The work-items of a cluster fetch one neighbour each into local memory, where all then read it.
void write_gpu_sweep(KernelWriter& out, const RecordLayouts& layouts, int records, bool has_ghosts) {
  out.start_totals();
  // The spare place in each cluster's bay keeps those of a team in different banks.
  out.line("__local uint4 stage[{}][{} / LANES * (LANES + 1)];", records, out.group);
  out.line("const uint lane = get_local_id(0) % LANES, bay = get_local_id(0) / LANES * (LANES + 1);");
  out.line("const uint wanted = first + (uint)get_global_id(0) / LANES;");
  out.line("const uint leader = first + (uint)get_global_id(0) / TEAM * (TEAM / LANES);");
  for (int family = 0; family < family_count; ++family) {
    const Section& section = out.trace.sections[family];
    if (section.empty()) continue;
    // Work-items that have no particle of this family repeat another's work, so that all meet at the
    // barriers.
    out.line("{{ const uint from = max(leader, family_clusters.s{});", family);
    out.line("const uint to = min(min(leader + TEAM / LANES, end), family_clusters.s{});", family + 1);
    out.line("if (from < to && {}) {{", has_ghosts ? "is_their_turn(from, to, at_border, border)" : "1");
    out.line("const uint cluster = clamp(wanted, from, to - 1);");
    out.line("const uint head = cluster_starts[cluster], members = cluster_starts[cluster + 1] - head;");
    out.line("const uint i = head + min(lane, members - 1);");
    out.line("const position anchor = {}[head]; const real away = 0;", out.positions());
    out.line("uint4 longest = 0;");
    out.line("UNROLL for (uint c = 0; c < TEAM / LANES; ++c)");
    out.line("longest = max(longest, lengths[min(from + c, to - 1)]);");
    out.start_sums(section, 1);
    std::string has_neighbours = "0";
    for (int other = 0; other < family_count; ++other) {
      if (!section.pair_terms[other].empty()) has_neighbours += fmt::format(" | longest.s{}", other);
    }
    out.line("if (MAY_READ_AHEAD({})) {{", has_neighbours);
    Emitter particle = out.emitter();
    for (const NodeId id : invariants_of(out.trace, section, layouts)) particle.hoist(id);
    walk_list(out, section,
              [&](int other) { write_staged_loop(out, particle, family, other, layouts[other]); });
    out.line("}}");
    out.scale_sums(particle, section);
    // A new emitter loads the particle's values again, which keeps them out of registers during the loop.
    Emitter after = out.emitter();
    out.line("if (cluster == wanted && lane < members && {}) {{", out.is_member(section, "i"));
    out.finish_particle(after, section);
    out.line("}}}}}}");
  }
  out.save_totals();
}

void write_cpu_sweep(KernelWriter& out, const RecordLayouts& layouts, int lanes, bool has_ghosts) {
  const Graph& graph = out.trace.graph;
  out.start_totals();
  // PoCL deals out the first groups in the largest lots, so they get the walls, which are mostly dry.
  out.line("const uint own = begin + (get_num_groups(0) - 1 - get_group_id(0)) * {};", SweepShape().clusters);
  out.line("for (uint cluster = own; cluster < min(end, own + {}); ++cluster) {{", SweepShape().clusters);
  if (has_ghosts) out.line("if (at_border[cluster] != border) continue;");
  out.line("const uint head = cluster_starts[cluster], members = cluster_starts[cluster + 1] - head;");
  out.line("const int{} slots = (int)head + LANE_NUMBERS;", lanes);
  for (int family = 0; family < family_count; ++family) {
    const Section& section = out.trace.sections[family];
    if (section.empty()) continue;
    out.line("if (family_of(cluster, family_clusters) == {}) {{", family);
    if (section.is_partial()) {
      out.line("bool has_work = false;");
      out.line("for (uint i = head; i < head + members; ++i) has_work |= {};", out.is_member(section, "i"));
      out.line("if (!has_work) continue;");
    }
    const std::set<NodeId> invariants = invariants_of(out.trace, section, layouts);
    for (const NodeId id : invariants)
      out.line("{} in{}[LANES];", opencl_type(graph[id].kind), out.number_of(id));
    out.line("for (uint lane = 0; lane < LANES; ++lane) {{ const uint i = head + min(lane, members - 1);");
    Emitter before = out.emitter();
    for (const NodeId id : invariants) {
      const std::string value = before.value(id);
      out.line("in{}[lane] = {}{};", out.number_of(id), graph[id].kind == Kind::boolean ? "-" : "", value);
    }
    out.line("}}");

    // Every input of the loop is invariant or packed, so this loads nothing.
    Emitter cluster(graph, out, {}, lanes);
    for (const NodeId id : invariants)
      cluster.give(id, fmt::format("vload{}(0, in{})", lanes, out.number_of(id)));
    out.start_sums(section, lanes);
    walk_list(out, section, [&](int other) {
      out.line("for (uint k = 0; k < length; ++k) {{ const size_t j = list[k];");
      Emitter pair = cluster.nested();
      out.unpack(pair, layouts[other], "records{}[j]", Loops::cpu);
      out.add_pair_terms(pair, section, other, "-1", "slots != (int)j");
      out.line("}}");
    });

    out.scale_sums(cluster, section);
    for (size_t k = 0; k < section.sums.size(); ++k)
      out.line("real sum{0}[LANES]; vstore{1}(s{0}, 0, sum{0});", k, lanes);
    out.line("for (uint lane = 0; lane < members; ++lane) {{ const uint i = head + lane;");
    out.line("if (!{}) continue;", out.is_member(section, "i"));
    Emitter after = out.emitter("sum{}[lane]");
    out.finish_particle(after, section);
    out.line("}}}}");
  }
  out.line("}}");
  out.save_totals();
}

}  // namespace

SweepShape SweepShape::on(const Device& device, int records) {
  if (device.loops() == Loops::cpu) return {};
  constexpr size_t most_local_bytes = 24 << 10;
  const auto lanes = static_cast<std::uint32_t>(Neighbours::lanes_for(device));
  std::uint32_t group = device.team_group_size();
  while (group > team_size && size_t{16} * records * group / lanes * (lanes + 1) > most_local_bytes)
    group /= 2;
  return {group, group / lanes};
}

void write_sweep(KernelWriter& out, const RecordLayouts& layouts, int records, const Device& device) {
  const bool has_ghosts = device.ranks.are_several();
  if (device.loops() == Loops::cpu)
    return write_cpu_sweep(out, layouts, Neighbours::lanes_for(device), has_ghosts);
  write_gpu_sweep(out, layouts, records, has_ghosts);
}

}  // namespace sphlume
