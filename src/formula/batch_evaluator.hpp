// Runs a graph on the host for a batch of particles at once, to the same bits as Evaluator does. What is the
// same throughout a batch is computed once: on a lattice, that is all that depends on the height alone.
#pragma once

#include <span>

#include "formula/graph.hpp"

namespace sphlume {

class BatchEvaluator {
 public:
  static constexpr size_t capacity = 128;

  /// The graph must outlive the evaluator, and not grow.
  BatchEvaluator(const Graph& graph, const std::vector<NodeId>& roots);

  /// Where an input's values go before `run`. It is null if no root depends on that.
  [[nodiscard]] double* input(NodeId id) { return places_[id] < 0 ? nullptr : column(id).values.data(); }
  /// For the first `count` of each input's values, which is not 0.
  void run(size_t count);
  /// A root's values, or only one if the whole batch is known to have that.
  [[nodiscard]] std::span<const double> result(NodeId id) const {
    return {columns_[places_[id]].values.data(), columns_[places_[id]].count};
  }

 private:
  struct Column {
    NodeId id = 0;
    size_t count = 1;
    std::array<double, capacity> values{};
  };

  Column& column(NodeId id) { return columns_[places_[id]]; }

  const Graph& graph_;
  /// One for each node that the roots need, in the order in which they are computed.
  std::vector<Column> columns_;
  /// For each node of the graph, the index of its column or -1.
  std::vector<int> places_;
};

}  // namespace sphlume
