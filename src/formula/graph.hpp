// Formulas as a graph of scalar operations. Equal operations are one node, and constants are folded
// in double precision as the graph is built. A node's operands always come before it.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "core/node_grid.hpp"
#include "core/spline.hpp"
#include "core/types.hpp"

namespace sphlume {

using NodeId = int;

/// `fixed` is one coordinate of a stored position: see PositionFrame.
enum class Kind { boolean, integer, real, fixed };

enum class Op {
  constant,
  input,
  add,
  subtract,
  multiply,
  divide,
  modulo,
  negate,
  minimum,
  maximum,
  less,
  less_equal,
  equal,
  both,
  either,
  invert,
  select,
  to_real,
  to_integer,
  call,             ///< `detail` indexes math_functions()
  look_up,          ///< in the node's `curve`; `detail` is the order of the derivative
  interpolate,      ///< in the node's `sampled`, at the point that its operands give
  fast_reciprocal,  ///< these two may be a few bits off
  fast_root,
  coordinate,  ///< a fixed operand in metres; `detail` is the axis
  difference,  ///< of two fixed operands, in their unit; to the nearest image if `detail` is a period
  local,       ///< a fixed operand in metres from the first particle of the cluster; `detail` is the axis
  shift,       ///< a fixed operand moved by a real number of units; `detail` is the axis
};

/// Where an input comes from. These are bits: a node depends on the union of its inputs' sources.
enum Source : unsigned {
  kScalar = 1,    ///< the same for every particle
  kSelf = 2,      ///< the particle i
  kOther = 4,     ///< its neighbour j
  kSum = 8,       ///< a finished sum over neighbours or particles
  kCluster = 16,  ///< the cluster of i
  kRow = 32,      ///< a constant of a table's row. The host works out what depends on such alone
};

struct Input {
  Source source = kScalar;
  int index = 0;  ///< which variable or sum; the graph's user decides
  int component = 0;
  auto operator<=>(const Input&) const = default;
};

/// One column of a `Table`, as a function of the first.
struct Curve {
  Spline spline;
  /// Where its rows are in the block of scalars, once they are on the device.
  size_t offset = 0;
};

/// A function of a point, which the engine has sampled.
struct Sampled {
  std::shared_ptr<const NodeGrid> grid = std::make_shared<NodeGrid>();
  /// Where its values are in the block of scalars, once they are on the device.
  size_t offset = 0;
};

struct Node {
  Op op = Op::constant;
  Kind kind = Kind::real;
  std::array<NodeId, 3> operands{-1, -1, -1};
  int detail = 0;
  Input input;
  double value = 0;
  /// Of a constant: its value if each parameter were changed by a small factor of its own. Constants that are
  /// equal only by chance differ in this, and stay apart. So a graph's structure does not depend on its
  /// numbers.
  double perturbed = 0;
  unsigned sources = 0;
  int depth = 0;  ///< the longest chain of operations under it
  std::shared_ptr<const Curve> curve;
  std::shared_ptr<const Sampled> sampled;
};

struct MathFunction {
  std::string_view name;
  std::string_view opencl_name;
  int arity;
  double (*compute)(double, double);
};
const std::vector<MathFunction>& math_functions();

class Graph {
 public:
  explicit Graph(const PositionFrame& frame = {}) : frame_(frame) {}

  [[nodiscard]] const Node& operator[](NodeId id) const { return nodes_[id]; }
  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
  [[nodiscard]] const PositionFrame& frame() const { return frame_; }
  [[nodiscard]] std::optional<double> known(NodeId id) const;
  /// Whether it is this number whatever the parameters are.
  [[nodiscard]] bool is_always(NodeId id, double value) const;
  /// The parts of formulas that have been lowered into it, each as often as it was.
  size_t lowered = 0;

  /// Whether divisions and square roots made from now on may use the device's approximations.
  void set_fast(bool fast) { fast_ = fast; }
  /// From now on, real constants that differ by rounding alone are one node, as (a b) c and a (b c) are.
  void merge_close_constants() { reals_ = {-1, 1}; }
  /// Along which axes separations made from now on are differences of `local` coordinates.
  void set_local(const std::array<bool, 3>& axes) { local_ = axes; }

  NodeId constant(double value, Kind kind = Kind::real);
  /// A real constant that comes from the case. Equal keys stand for the same parameter.
  NodeId parameter(double value, std::uint64_t key);
  NodeId truth(bool value) { return constant(value ? 1 : 0, Kind::boolean); }
  NodeId input(const Input& input, Kind kind);

  /// Arithmetic, a comparison, `both` or `either`. Integers stay integers except under `divide`.
  NodeId binary(Op op, NodeId a, NodeId b);
  NodeId add(NodeId a, NodeId b) { return binary(Op::add, a, b); }
  NodeId subtract(NodeId a, NodeId b) { return binary(Op::subtract, a, b); }
  NodeId multiply(NodeId a, NodeId b) { return binary(Op::multiply, a, b); }
  NodeId divide(NodeId a, NodeId b) { return binary(Op::divide, a, b); }
  NodeId both(NodeId a, NodeId b) { return binary(Op::both, a, b); }
  NodeId negate(NodeId a);
  NodeId invert(NodeId a);
  NodeId select(NodeId condition, NodeId yes, NodeId no);
  NodeId power(NodeId base, NodeId exponent);
  NodeId call(std::string_view function, NodeId a, NodeId b = -1);
  NodeId look_up(const std::shared_ptr<const Curve>& curve, NodeId at, int order = 0);
  NodeId interpolate(const std::shared_ptr<const Sampled>& sampled, const std::vector<NodeId>& point);
  /// To `real` or `integer`.
  NodeId convert(NodeId a, Kind kind);

  NodeId coordinate(NodeId fixed, int axis);
  /// One coordinate less another, which is taken at its nearest periodic image.
  NodeId separation(NodeId a, NodeId b);
  /// The fixed position at `target` metres where `condition` holds, reached from `from` metres.
  NodeId moved(NodeId from, NodeId target, NodeId condition);

  /// Every node that the roots need, in an order in which they can be computed.
  [[nodiscard]] std::vector<NodeId> needed_by(const std::vector<NodeId>& roots) const;
  /// Whether two nodes are the same operations on the same inputs, if the two that are `alike` count as one.
  [[nodiscard]] bool equal_given(NodeId a, NodeId b, std::pair<NodeId, NodeId> alike) const;
  /// The value of a node other than an input, from those of its operands.
  [[nodiscard]] double compute(const Node& node, const std::array<double, 3>& operands) const;

 private:
  NodeId make(Node node);
  NodeId make_constant(double value, double perturbed, Kind kind);
  double merged(double real);
  void unify(NodeId& a, NodeId& b);
  std::optional<NodeId> simplified(Op op, NodeId a, NodeId b);
  std::optional<NodeId> exact_difference(NodeId a, NodeId b);
  NodeId difference_from_row(NodeId position, NodeId place);

  PositionFrame frame_;
  bool fast_ = false;
  std::array<bool, 3> local_{};
  std::set<double> reals_;
  std::vector<Node> nodes_;
  std::map<std::tuple<Op, Kind, std::array<NodeId, 3>, int, Input, std::array<std::uint64_t, 2>, const void*>,
           NodeId>
      existing_;
};

}  // namespace sphlume
