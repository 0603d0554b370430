#include "formula/batch_evaluator.hpp"

#include <algorithm>
#include <cstring>

namespace sphlume {

BatchEvaluator::BatchEvaluator(const Graph& graph, const std::vector<NodeId>& roots)
    : graph_(graph), places_(graph.size(), -1) {
  const std::vector<NodeId> needed = graph.needed_by(roots);
  columns_.reserve(needed.size());
  for (const NodeId id : needed) {
    places_[id] = static_cast<int>(columns_.size());
    columns_.push_back({.id = id, .values = {graph[id].value}});
  }
}

void BatchEvaluator::run(size_t count) {
  static constexpr double no_operand = 0;
  for (Column& out : columns_) {
    const Node& node = graph_[out.id];
    if (node.op == Op::constant) continue;
    if (node.op == Op::input) {
      const bool are_equal =
          std::memcmp(out.values.data(), &out.values[1], (count - 1) * sizeof(double)) == 0;
      out.count = are_equal ? 1 : count;
      continue;
    }
    std::array<const double*, 3> from{&no_operand, &no_operand, &no_operand};
    std::array<size_t, 3> stride{};
    out.count = 1;
    for (size_t k = 0; k < from.size() && node.operands[k] >= 0; ++k) {
      const Column& operand = column(node.operands[k]);
      from[k] = operand.values.data();
      stride[k] = operand.count > 1 ? 1 : 0;
      out.count = std::max(out.count, operand.count);
    }
    for (size_t k = 0; k < out.count; ++k)
      out.values[k] =
          graph_.compute(node, {from[0][k * stride[0]], from[1][k * stride[1]], from[2][k * stride[2]]});
  }
}

}  // namespace sphlume
