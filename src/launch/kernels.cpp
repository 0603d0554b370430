#include "launch/kernels.hpp"

#include <fmt/format.h>

namespace sphlume {
namespace {

constexpr int cpu_clusters_per_group = 16;

void open_family_loop(KernelWriter& out, const char* slot, int family) {
  out.line("FOR_ITEMS({}, starts.s{}, starts.s{}) {{", slot, family, family + 1);
}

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
  for (int other = 0; other < family_count; ++other) {
    out.line("{{ const uint length = lengths[(size_t)cluster * FAMILIES + {}];", other);
    if (!section.pair_terms[other].empty()) write_loop(other);
    out.line("list += (length + 3) & ~3u; }}");
  }
}

/// Calls `write_body` for each family with work, inside a test that `cluster` is of that family.
void by_family(KernelWriter& out, const std::function<void(const Section&)>& write_body) {
  for (int family = 0; family < family_count; ++family) {
    if (out.trace.sections[family].empty()) continue;
    out.line("if (family_of(cluster, family_clusters) == {}) {{", family);
    write_body(out.trace.sections[family]);
    out.line("}}");
  }
}

}  // namespace

int clusters_per_group(const Device& device) {
  return device.loops() == Loops::gpu ? static_cast<int>(device.group_size()) / Neighbours::lanes_for(device)
                                      : cpu_clusters_per_group;
}

void write_particle_loop(KernelWriter& out) {
  out.start_totals();
  for (int family = 0; family < family_count; ++family) {
    const Section& section = out.trace.sections[family];
    if (section.empty()) continue;
    open_family_loop(out, "i", family);
    Emitter particle = out.emitter();
    out.start_sums(section, 1);
    for (int other = 0; other < family_count; ++other) {
      if (section.pair_terms[other].empty()) continue;
      out.line("FOR_COLUMNS(search, &grid, spatial(listed[i]), spatial(listed[i])) {{");
      out.line("const uint2 slots = slots_in_column(&grid, &search, {}, column_starts, keys);", other);
      out.line("for (uint j = slots.x; j < slots.y; ++j) {{");
      Emitter pair = particle.nested();
      out.add_pair_terms(pair, section, other);
      out.line("}}}}");
    }
    out.finish_particle(particle, section);
    out.line("}}");
  }
  out.save_totals();
}

void write_packing(KernelWriter& out, const RecordLayouts& layouts) {
  for (int family = 0; family < family_count; ++family) {
    if (layouts[family].words == 0) continue;
    open_family_loop(out, "j", family);
    out.pack(layouts[family], "j");
    out.line("}}");
  }
}

void write_gpu_sweep(KernelWriter& out, const RecordLayouts& layouts) {
  out.start_totals();
  out.line("const uint cluster = first + get_global_id(0) / LANES;");
  out.line("const uint i = cluster < end ? cluster_starts[cluster] + get_global_id(0) % LANES : 0;");
  out.line("if (cluster < end && i < cluster_starts[cluster + 1]) {{");
  by_family(out, [&](const Section& section) {
    Emitter particle = out.emitter();
    for (const NodeId id : invariants_of(out.trace, section, layouts)) particle.hoist(id);
    out.start_sums(section, 1);
    walk_list(out, section, [&](int other) {
      // A list has room past its end, so the next four entries can be fetched while these are worked on.
      out.line("uint4 next = *(__global const uint4*)list;");
      out.line("for (uint k = 0; k < length; k += 4) {{");
      out.line("const uint four[4] = {{next.x, next.y, next.z, next.w}};");
      out.line("next = *(__global const uint4*)(list + k + 4);");
      out.line("#pragma unroll\nfor (uint n = 0; n < 4; ++n) {{ const uint j = four[n];");
      Emitter pair = particle.nested();
      out.unpack(pair, layouts[other], "j", Loops::gpu);
      out.add_pair_terms(pair, section, other, " & (k + n < length)");
      out.line("}}}}");
    });
    // A new emitter loads the particle's values again, which keeps them out of registers during the loop.
    Emitter after = out.emitter();
    out.line("{{");
    out.finish_particle(after, section);
    out.line("}}");
  });
  out.line("}}");
  out.save_totals();
}

void write_cpu_sweep(KernelWriter& out, const RecordLayouts& layouts, int lanes) {
  const Graph& graph = out.trace.graph;
  out.start_totals();
  out.line("const uint begin = first + get_group_id(0) * {};", cpu_clusters_per_group);
  out.line("for (uint cluster = begin; cluster < min(end, begin + {}); ++cluster) {{",
           cpu_clusters_per_group);
  out.line("const uint head = cluster_starts[cluster], members = cluster_starts[cluster + 1] - head;");
  by_family(out, [&](const Section& section) {
    const std::set<NodeId> invariants = invariants_of(out.trace, section, layouts);
    for (const NodeId id : invariants) out.line("{} in{}[LANES];", opencl_type(graph[id].kind), id);
    out.line("for (uint lane = 0; lane < LANES; ++lane) {{ const uint i = head + min(lane, members - 1);");
    Emitter before = out.emitter();
    for (const NodeId id : invariants) {
      const std::string value = before.value(id);
      out.line("in{}[lane] = {}{};", id, graph[id].kind == Kind::boolean ? "-" : "", value);
    }
    out.line("}}");

    // The one input of the loop that is neither invariant nor packed is the slot j.
    Emitter cluster(
        graph, out.code, [](const Node&) { return "(int)j"; }, lanes);
    for (const NodeId id : invariants) cluster.give(id, fmt::format("vload{}(0, in{})", lanes, id));
    out.start_sums(section, lanes);
    walk_list(out, section, [&](int other) {
      out.line("for (uint k = 0; k < length; ++k) {{ const size_t j = list[k];");
      Emitter pair = cluster.nested();
      out.unpack(pair, layouts[other], "j", Loops::cpu);
      out.add_pair_terms(pair, section, other);
      out.line("}}");
    });

    for (size_t k = 0; k < section.sums.size(); ++k)
      out.line("real sum{0}[LANES]; vstore{1}(s{0}, 0, sum{0});", k, lanes);
    out.line("for (uint lane = 0; lane < members; ++lane) {{ const uint i = head + lane;");
    Emitter after = out.emitter("sum{}[lane]");
    out.finish_particle(after, section);
    out.line("}}");
  });
  out.line("}}");
  out.save_totals();
}

void write_closing(KernelWriter& out) {
  const std::vector<Op>& totals = out.trace.totals;
  out.start_totals();
  out.line("FOR_ITEMS(k, 0, place == REHEARSAL ? 0 : place) {{");
  for (size_t k = 0; k < totals.size(); ++k) {
    out.line("t{0} = {1}(t{0}, partials[(size_t)k * {2} + {0}]);", k, KernelWriter::total_combiner(totals[k]),
             totals.size());
  }
  out.line("}}");
  out.reduce_totals();
  out.line("if (get_local_id(0) != 0 || place == REHEARSAL) return;");
  Emitter scalars = out.emitter("t{}");
  out.store(scalars, out.trace.scalar_stores);
}

}  // namespace sphlume
