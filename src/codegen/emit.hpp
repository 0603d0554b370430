// Prints nodes of a graph as OpenCL C, each once, when it is first asked for.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "codegen/parameters.hpp"
#include "formula/graph.hpp"

namespace sphlume {

/// The OpenCL type of a kind, in `lanes` vector lanes. A vector's truth is -1, as in OpenCL.
std::string opencl_type(Kind kind, int lanes = 1);
/// The same for the host.
Number host_type(Kind kind, const PositionFrame& frame);

/// A kernel as it is being written. Its code depends on the structure of a graph, and on none of its numbers.
struct KernelText {
  std::string code;
  /// The code calls them `given`.
  ParameterBlock parameters;
  /// If set, real numbers are literals after all, wherever that cannot change a rounding.
  bool has_numbers = false;

  std::string parameter(double value, Number number) { return "given." + parameters.add({value}, number); }
  /// Counts the nodes in the order in which they are first named.
  size_t number_of(NodeId id) { return numbers.try_emplace(id, numbers.size()).first->second; }
  std::map<NodeId, size_t> numbers;
  /// The parameter of each constant, so that the compiler sees its uses as one value.
  std::map<NodeId, std::string> constants;
  /// The same for the length of one unit of a stored position.
  std::string unit;
};

/// The code needs the helpers of `formulas.cl`. No name or text of a user's goes into it.
class Emitter {
 public:
  /// Gives the OpenCL expression of an input, or of a node that depends on a row's constants alone.
  using Load = std::function<std::string(NodeId)>;

  /// With more than one lane, every value is a vector with a particle in each lane.
  Emitter(const Graph& graph, KernelText& text, Load load, int lanes = 1);

  /// A variable, a parameter or a literal that holds the node. Appends whatever statements that takes.
  std::string value(NodeId id);
  /// Takes the node from an expression, instead of computing it from its operands.
  void give(NodeId id, const std::string& expression);
  /// Computes the node now, for a loop that follows to use as it is.
  void hoist(NodeId id);
  /// Appends `total = total op node` under a condition, where `op` is add, minimum or maximum.
  void accumulate(Op op, const std::string& total, NodeId id, const std::string& condition);
  /// The expression `condition ? yes : no`, for values of this kind.
  [[nodiscard]] std::string choice(const std::string& condition, const std::string& yes,
                                   const std::string& no, Kind kind) const;

  /// An emitter for a nested block: it knows this one's values, and this one does not learn its own.
  [[nodiscard]] Emitter nested() const { return *this; }

 private:
  [[nodiscard]] std::string literal(double value, Kind kind) const;
  /// `is_exact`: it goes into an operation whose rounding OpenCL fixes.
  std::string constant(NodeId id, bool is_exact = true);
  [[nodiscard]] std::string real_literal(double value) const;
  std::string parameter(double value, Kind kind);
  std::string frame_unit();
  /// A period or its start, in quanta. Along an axis that does not repeat it is a literal 0.
  std::string of_period(std::int32_t quanta, std::int32_t period);
  void define(NodeId id, const std::string& expression);
  [[nodiscard]] bool can_fuse(NodeId product) const;
  [[nodiscard]] bool is_taper(NodeId id) const;
  std::string expression(const Node& node);
  std::string of_position(const Node& node, const std::string& a, const std::string& b);
  std::string sum(const Node& node);

  const Graph& graph_;
  KernelText& text_;
  Load load_;
  int lanes_;
  std::map<NodeId, std::string> names_;
  std::set<NodeId> given_;
};

}  // namespace sphlume
