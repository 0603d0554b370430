// Runs a graph on the host, in double precision.
#pragma once

#include <vector>

#include "formula/graph.hpp"

namespace sphlume {

class Evaluator {
 public:
  /// The graph must outlive the evaluator, and not grow.
  Evaluator(const Graph& graph, const std::vector<NodeId>& roots);

  /// Whether any root depends on this node.
  [[nodiscard]] bool needs(NodeId id) const;
  /// An input's value to set before `run`, or a root's to read after it.
  double& operator[](NodeId id) { return values_[id]; }
  void run();

 private:
  const Graph& graph_;
  std::vector<NodeId> needed_;
  std::vector<NodeId> computed_;
  std::vector<double> values_;
};

}  // namespace sphlume
