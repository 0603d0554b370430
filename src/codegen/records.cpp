#include "codegen/records.hpp"

#include <algorithm>

namespace sphlume {
namespace {

/// Walks down from the roots, and returns the nodes at which `stops` ends the walk.
template <class Stops>
std::set<NodeId> frontier(const Graph& graph, std::vector<NodeId> pending, Stops stops) {
  std::set<NodeId> seen;
  std::set<NodeId> found;
  while (!pending.empty()) {
    const NodeId id = pending.back();
    pending.pop_back();
    if (id < 0 || graph[id].op == Op::constant || !seen.insert(id).second) continue;
    if (stops(id)) {
      found.insert(id);
    } else {
      pending.insert(pending.end(), graph[id].operands.begin(), graph[id].operands.end());
    }
  }
  return found;
}

/// The layout if the nodes in `hoisted` are precomputed.
RecordLayout layout_with(const Graph& graph, const std::vector<NodeId>& roots,
                         const std::set<NodeId>& hoisted) {
  const auto is_loaded = [&](NodeId id) {
    const Node& node = graph[id];
    return hoisted.contains(id) || (node.op == Op::input && node.input.source == kOther);
  };
  RecordLayout layout;
  for (const NodeId id : frontier(graph, roots, is_loaded)) {
    layout.entries.emplace_back(id, layout.words);
    layout.words += words_of(graph, id);
  }
  return layout;
}

int cost_of(const Graph& graph, NodeId root) {
  int cost = 0;
  for (const NodeId id : graph.needed_by({root})) {
    const Op op = graph[id].op;
    if (op == Op::constant || op == Op::input) continue;
    cost += op == Op::call || op == Op::look_up                ? 20
            : op == Op::fast_reciprocal || op == Op::fast_root ? 4
                                                               : 1;
  }
  return cost;
}

}  // namespace

int words_of(const Graph& graph, NodeId id) {
  return graph[id].kind == Kind::integer || graph.frame().is_double ? 2 : 1;
}

RecordLayout lay_out_records(const Graph& graph, const std::vector<NodeId>& roots, bool frugal) {
  const std::set<NodeId> worthwhile = frontier(graph, roots, [&](NodeId id) {
    return (graph[id].sources & ~kScalar) == kOther && graph[id].kind == Kind::real &&
           graph[id].op != Op::input;
  });
  const int budget = lay_out_fields(graph, roots).records();
  RecordLayout all = layout_with(graph, roots, worthwhile);
  if (!frugal || all.records() <= budget) return all;

  std::vector<NodeId> dearest_first(worthwhile.begin(), worthwhile.end());
  std::ranges::stable_sort(dearest_first, std::greater(), [&](NodeId id) { return cost_of(graph, id); });
  std::set<NodeId> hoisted;
  for (const NodeId id : dearest_first) {
    hoisted.insert(id);
    if (layout_with(graph, roots, hoisted).records() > budget) hoisted.erase(id);
  }
  return layout_with(graph, roots, hoisted);
}

RecordLayout lay_out_fields(const Graph& graph, const std::vector<NodeId>& roots) {
  return layout_with(graph, roots, {});
}

RecordLayout lay_out_tile(const Graph& graph, const std::vector<NodeId>& roots, const RecordLayout& packed) {
  std::set<NodeId> ready;
  for (const auto& [id, first] : packed.entries) ready.insert(id);
  for (const NodeId id : graph.needed_by(roots)) {
    if (graph[id].op == Op::local && (graph[id].sources & kOther) != 0) ready.insert(id);
  }
  return layout_with(graph, roots, ready);
}

std::set<NodeId> loop_invariants(const Graph& graph, const std::vector<NodeId>& roots,
                                 const RecordLayout& layout) {
  const auto is_packed = [&](NodeId id) {
    return std::ranges::any_of(layout.entries, [&](const auto& entry) { return entry.first == id; });
  };
  std::set<NodeId> found =
      frontier(graph, roots, [&](NodeId id) { return (graph[id].sources & kOther) == 0 || is_packed(id); });
  std::erase_if(found, is_packed);
  return found;
}

}  // namespace sphlume
