#include "codegen/sweeps.hpp"

#include <algorithm>

#include "codegen/skeleton.hpp"

namespace sphlume {
namespace {

size_t most_sums(const Trace& trace) {
  return std::ranges::max(trace.sections, {}, [](const Section& each) { return each.sums.size(); })
      .sums.size();
}

/// The parts that both skeletons have. The members say where in their loops the writing is.
class SweepWriter {
 protected:
  SweepWriter(const std::string& file, KernelWriter& writer, const RecordLayouts& record_layouts,
              const SweepShape& of_sweep)
      : skeleton(file, writer.code),
        out(writer),
        graph(writer.trace.graph),
        layouts(record_layouts),
        shape(of_sweep) {
    skeleton.loops["family"] = [this](const Skeleton::Body& body) {
      for (family = 0; family < family_count; ++family) {
        if (!section().empty()) body();
      }
    };
    skeleton.loops["other_family"] = [this](const Skeleton::Body& body) {
      for (other = 0; other < family_count; ++other) body();
    };
    skeleton.loops["pair_loop"] = [this](const Skeleton::Body& body) {
      if (!section().pair_terms[other].empty()) body();
    };
    skeleton.loops["where"] = [this](const Skeleton::Body& body) {
      if (section().visits_if[other]) body();
    };
    skeleton.statements["test_where"] = [this] {
      Emitter one = out.emitter();
      const std::string holds = one.value(section().visits_if[other].value_or(-1));
      out.line("const bool holds = {};", holds);
    };
    skeleton.values["family"] = [this] { return std::to_string(family); };
    skeleton.values["other"] = [this] { return std::to_string(other); };
    skeleton.values["is_member"] = [this] { return out.is_member(section(), "i"); };
    skeleton.statements["fetch_neighbour"] = [this] { fetch_neighbour(); };
    count("record", [this] { return fetched[other].records(); });
    skeleton.statements["start_totals"] = [this] { out.start_totals(); };
    skeleton.statements["save_totals"] = [this] { out.save_totals(); };
    skeleton.statements["scale_sums"] = [this] { out.scale_sums(*particle, section()); };
  }

  [[nodiscard]] const Section& section() const { return out.trace.sections[family]; }

  /// What the loops over neighbours take from the particle.
  [[nodiscard]] std::set<NodeId> invariants() const {
    std::set<NodeId> all;
    for (int each = 0; each < family_count; ++each)
      all.merge(loop_invariants(graph, section().pair_roots(each), layouts[each]));
    return all;
  }

  /// Puts the records of the neighbour j into `fetched0` and so on.
  void fetch_neighbour() {
    if (shape.is_packed[other]) {
      for (int k = 0; k < layouts[other].records(); ++k)
        out.line("fetched{0} = records{0}[j - origin{0}];", k);
      return;
    }
    out.line("{{");
    out.pack(out.emitter(), fetched[other], "fetched{}");
    out.line("}}");
  }

  void give(const std::string& name, const auto& value) {
    skeleton.values[name] = [text = fmt::format("{}", value)] { return text; };
  }

  /// A loop whose `$name` counts from 0.
  void count(const std::string& name, const std::function<size_t()>& length) {
    skeleton.loops[name] = [this, name, length](const Skeleton::Body& body) {
      for (size_t k = 0; k < length(); ++k) {
        give(name, k);
        body();
      }
    };
  }

  Skeleton skeleton;
  KernelWriter& out;
  const Graph& graph;
  const RecordLayouts& layouts;
  const SweepShape& shape;
  RecordLayouts fetched = layouts;
  int family = 0;
  int other = 0;
  /// It has the invariants.
  std::unique_ptr<Emitter> particle;
};

class GpuSweepWriter : SweepWriter {
 public:
  GpuSweepWriter(KernelWriter& writer, const RecordLayouts& record_layouts, const SweepShape& of_sweep)
      : SweepWriter("sweep_gpu.cl", writer, record_layouts, of_sweep) {
    // What is computed from a neighbour's fields would wait for them, so that is left to the filling of the
    // tile.
    for (int each = 0; each < family_count; ++each) {
      if (!shape.is_packed[each]) fetched[each] = lay_out_fields(graph, out.trace.pair_roots(each));
    }
  }

  void write(bool has_ghosts) {
    give("records", shape.records);
    give("shares", shape.shares);
    give("most_sums", most_sums(out.trace));
    count("sharing", [this] { return shape.shares > 1 ? 1 : 0; });
    skeleton.statements["offer_sums"] = [this] {
      for (size_t k = 0; k < section().sums.size(); ++k)
        out.line("shared_sums[{0}][get_local_id(0)] = s{0};", k);
    };
    skeleton.statements["take_sums"] = [this] {
      for (size_t k = 0; k < section().sums.size(); ++k) {
        const Op op = section().sums[k];
        out.line("s{0} = {1}(s{0}, shared_sums[{0}][other]);", k,
                 op == Op::add       ? "PLUS"
                 : op == Op::minimum ? "LESSER"
                                     : "GREATER");
      }
    };
    give("group", out.group);
    give("positions", out.positions());
    give("is_in_this_pass", has_ghosts ? "is_their_turn(from, to, at_border, border)" : "1");
    skeleton.values["next_family"] = [this] { return std::to_string(family + 1); };
    skeleton.values["has_neighbours"] = [this] { return has_neighbours(); };
    skeleton.statements["unroll"] = [this] {
      out.line("{}", family == 0 && other == 0 ? "UNROLL" : "UNROLL_TWICE");
    };
    skeleton.statements["start_sums"] = [this] { out.start_sums(section(), 1); };
    skeleton.statements["load_particle"] = [this] {
      particle = std::make_unique<Emitter>(out.emitter());
      for (const NodeId id : invariants()) particle->hoist(id);
    };
    skeleton.statements["fill_tile"] = [this] {
      Emitter neighbour = particle->nested();
      out.unpack(neighbour, fetched[other], "fetched{}", Loops::gpu);
      out.pack(neighbour, tile_layout(), "tile[{} * TILES + lane]");
    };
    skeleton.statements["add_pair_terms"] = [this] { add_pair_terms(); };
    skeleton.statements["finish_particle"] = [this] {
      // A new emitter loads the particle's values again, which keeps them out of registers during the loop.
      Emitter after = out.emitter();
      out.finish_particle(after, section());
    };
    skeleton.write();
  }

 private:
  [[nodiscard]] RecordLayout tile_layout() const {
    return lay_out_tile(graph, section().pair_roots(other), layouts[other]);
  }

  [[nodiscard]] std::string has_neighbours() const {
    std::string any = "0";
    for (int each = 0; each < family_count; ++each) {
      if (!section().pair_terms[each].empty()) any += fmt::format(" | longest.s{}", each);
    }
    return any;
  }

  void add_pair_terms() {
    const RecordLayout tile = tile_layout();
    Emitter pair = particle->nested();
    out.unpack(pair, tile, "tile[{} * TILES + n]", Loops::gpu);
    // Where positions are local, what is past the end of a list is out of range already.
    const bool is_local = std::ranges::any_of(
        tile.entries, [&](const auto& entry) { return graph[entry.first].op == Op::local; });
    const std::string is_listed = is_local ? "1" : "n < listed";
    if (const auto takes = section().takes_if[other]) out.line("if (!{}) continue;", pair.value(*takes));
    out.add_pair_terms(pair, section(), other, is_listed, is_listed + " && n != own");
  }
};

class CpuSweepWriter : SweepWriter {
 public:
  CpuSweepWriter(KernelWriter& writer, const RecordLayouts& record_layouts, const SweepShape& of_sweep)
      : SweepWriter("sweep_cpu.cl", writer, record_layouts, of_sweep) {}

  void write(int lanes, bool has_ghosts) {
    give("lanes", lanes);
    give("clusters_in_group", shape.clusters);
    give("is_in_this_pass", has_ghosts ? "(at_border[cluster] == border)" : "1");
    count("sum", [this] { return section().sums.size(); });
    count("partial_family", [this] { return section().is_partial() ? 1 : 0; });
    skeleton.statements["declare_particles"] = [this] {
      for (const NodeId id : invariants())
        out.line("{} in{}[LANES];", opencl_type(graph[id].kind), out.number_of(id));
    };
    skeleton.statements["load_particle"] = [this] { load_particle(); };
    skeleton.statements["join_lanes"] = [&] {
      // Every input of the loop is invariant or packed, so this emitter loads nothing.
      particle = std::make_unique<Emitter>(graph, out, Emitter::Load(), lanes);
      for (const NodeId id : invariants())
        particle->give(id, fmt::format("vload{}(0, in{})", lanes, out.number_of(id)));
    };
    skeleton.statements["start_sums"] = [&] { out.start_sums(section(), lanes); };
    count("direct_load", [this] { return shape.is_packed[other] ? 0 : 1; });
    skeleton.statements["add_pair_terms"] = [this] {
      Emitter pair = particle->nested();
      out.unpack(pair, layouts[other], shape.is_packed[other] ? "records{0}[j - origin{0}]" : "fetched{}",
                 shape.is_packed[other] ? Loops::cpu : Loops::gpu);
      if (const auto takes = section().takes_if[other])
        out.line("if (!any({})) continue;", pair.value(*takes));
      out.add_pair_terms(pair, section(), other, "-1", "slots != (int)j");
    };
    skeleton.statements["finish_particle"] = [this] {
      Emitter after = out.emitter("sum{}[lane]");
      out.finish_particle(after, section());
    };
    skeleton.write();
  }

 private:
  void load_particle() {
    Emitter one = out.emitter();
    for (const NodeId id : invariants()) {
      const std::string value = one.value(id);
      out.line("in{}[lane] = {}{};", out.number_of(id), graph[id].kind == Kind::boolean ? "-" : "", value);
    }
  }
};

bool writes_what_it_reads_of_neighbours(const Trace& trace, int family) {
  return std::ranges::any_of(trace.graph.needed_by(trace.pair_roots(family)), [&](NodeId id) {
    const Node& node = trace.graph[id];
    return node.op == Op::input && node.input.source == kOther &&
           std::ranges::count(trace.sections[family].stores, node.input.index, &Store::variable) > 0;
  });
}

/// Only for bodies, or for some of the solids.
bool is_for_few(const Trace& trace) {
  const auto at_work = FamilySpan::covering([&](int family) { return !trace.sections[family].empty(); });
  if (at_work.first == 0 || at_work.end != at_work.first + 1) return false;
  const Section& own = trace.sections[at_work.first];
  return own.is_partial() || (at_work.first == static_cast<int>(Family::others) && own.is_of_solids);
}

}  // namespace

SweepShape SweepShape::of(const Trace& trace, const RecordLayouts& layouts, const Device& device,
                          size_t particles) {
  SweepShape shape;
  const bool gpu = device.loops() == Loops::gpu;
  // A GPU fetches a neighbour once for a whole cluster, so records would save it less than they cost.
  for (int family = 0; family < family_count; ++family)
    shape.is_packed[family] =
        writes_what_it_reads_of_neighbours(trace, family) || !(gpu || is_for_few(trace));
  if (!gpu) return shape;

  // A tile may hold more than is fetched: a position both as it is and from the cluster.
  for (const Section& section : trace.sections) {
    for (int other = 0; other < family_count; ++other) {
      const RecordLayout tile = lay_out_tile(trace.graph, section.pair_roots(other), layouts[other]);
      shape.records = std::max(shape.records, tile.records());
    }
  }
  constexpr size_t most_local_bytes = 24 << 10;
  const auto lanes = static_cast<std::uint32_t>(Neighbours::lanes_for(device));
  const size_t tile_bytes = size_t{16} * shape.records * (lanes + 1) / lanes;
  const size_t sum_bytes =
      most_sums(trace) * (trace.graph.frame().is_double ? sizeof(double) : sizeof(float));
  // With few particles, a sweep takes as long as one warp does.
  constexpr size_t few_for_a_compute_unit = 400;
  if (particles < few_for_a_compute_unit * device.info().compute_units &&
      (tile_bytes + sum_bytes) * device.warp_size() <= most_local_bytes)
    shape.shares = 4;
  const size_t item_bytes = tile_bytes + (shape.shares > 1 ? sum_bytes : 0);
  shape.group = device.warp_group_size();
  while (shape.group > device.warp_size() && item_bytes * shape.group > most_local_bytes) shape.group /= 2;
  shape.clusters = shape.group / lanes / shape.shares;
  return shape;
}

void write_sweep(KernelWriter& out, const RecordLayouts& layouts, const SweepShape& shape,
                 const Device& device) {
  const bool has_ghosts = device.ranks.are_several();
  if (device.loops() == Loops::cpu)
    return CpuSweepWriter(out, layouts, shape).write(Neighbours::lanes_for(device), has_ghosts);
  GpuSweepWriter(out, layouts, shape).write(has_ghosts);
}

}  // namespace sphlume
