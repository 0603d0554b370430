// Prints nodes of a graph as OpenCL C, each once, when it is first asked for.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "formula/graph.hpp"

namespace sphlume {

/// The OpenCL type of a kind, in `lanes` vector lanes. A vector's truth is -1, as in OpenCL.
std::string opencl_type(Kind kind, int lanes = 1);

/// The code needs the helpers of `formulas.cl`. No name or text of a user's goes into it.
class Emitter {
 public:
  /// Gives the OpenCL expression of an input.
  using Load = std::function<std::string(const Node&)>;

  /// With more than one lane, every value is a vector with a particle in each lane.
  Emitter(const Graph& graph, std::string& code, Load load, int lanes = 1);

  /// A variable or literal that holds the node. Appends whatever statements that takes.
  std::string value(NodeId id);
  /// Takes the node from an expression, instead of computing it from its operands.
  void give(NodeId id, const std::string& expression);
  /// Computes the node now, for a loop that follows to use as it is.
  void hoist(NodeId id);
  /// The expression `total op node`, where `op` is add, minimum or maximum.
  std::string combined(Op op, const std::string& total, NodeId id);
  /// The expression `condition ? yes : no`, for values of this kind.
  [[nodiscard]] std::string choice(const std::string& condition, const std::string& yes,
                                   const std::string& no, Kind kind) const;

  [[nodiscard]] std::string literal(double value, Kind kind) const;
  /// An emitter for a nested block: it knows this one's values, and this one does not learn its own.
  [[nodiscard]] Emitter nested() const { return *this; }

 private:
  void define(NodeId id, const std::string& expression);
  [[nodiscard]] bool can_fuse(NodeId product) const;
  std::string expression(const Node& node);
  std::string sum(const Node& node);

  const Graph& graph_;
  std::string& code_;
  Load load_;
  int lanes_;
  std::map<NodeId, std::string> names_;
  std::set<NodeId> given_;
};

}  // namespace sphlume
