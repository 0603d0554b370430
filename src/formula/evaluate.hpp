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
  void run() { run(values_); }
  /// For several threads at once: each runs on a copy of `values()`, which is indexed by node.
  [[nodiscard]] const std::vector<double>& values() const { return values_; }
  void run(std::vector<double>& values) const;

 private:
  const Graph& graph_;
  std::vector<NodeId> needed_;
  std::vector<NodeId> computed_;
  std::vector<double> values_;
};

}  // namespace sphlume
