#include "formula/graph.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace sphlume {
namespace {

bool is_commutative(Op op) {
  return op == Op::add || op == Op::multiply || op == Op::equal || op == Op::both || op == Op::either;
}

}  // namespace

std::optional<double> Graph::known(NodeId id) const {
  if (nodes_[id].op != Op::constant) return std::nullopt;
  return nodes_[id].value;
}

bool Graph::is_always(NodeId id, double value) const {
  return known(id) == value && nodes_[id].perturbed == value;
}

NodeId Graph::make(Node node) {
  std::array<double, 3> values{};
  std::array<double, 3> perturbed{};
  for (size_t k = 0; k < 3; ++k) {
    if (node.operands[k] < 0) continue;
    const Node& operand = nodes_[node.operands[k]];
    node.sources |= operand.sources;
    node.depth = std::max(node.depth, operand.depth + 1);
    values[k] = operand.value;
    perturbed[k] = operand.perturbed;
  }
  if (node.sources == 0 && node.op != Op::constant) {
    const double value = compute(node, values);
    return make_constant(value, node.kind == Kind::real ? compute(node, perturbed) : value, node.kind);
  }
  const auto bits = std::bit_cast<std::array<std::uint64_t, 2>>(std::array{node.value, node.perturbed});
  const void* const table = node.curve ? static_cast<const void*>(node.curve.get()) : node.sampled.get();
  const auto [place, is_new] = existing_.try_emplace(
      {node.op, node.kind, node.operands, node.detail, node.input, bits, table}, size());
  if (is_new) nodes_.push_back(node);
  return place->second;
}

double Graph::merged(double real) {
  if (reals_.empty() || !std::isnormal(real)) return real;
  const double slack = 0x1p-49 * std::abs(real);
  const auto close = reals_.lower_bound(real - slack);
  return close != reals_.end() && *close <= real + slack ? *close : *reals_.insert(real).first;
}

/// Exact zeros and infinities are structure.
NodeId Graph::make_constant(double value, double perturbed, Kind kind) {
  if (kind != Kind::real) return make({.kind = kind, .value = value, .perturbed = perturbed});
  return make({.value = merged(value), .perturbed = std::isnormal(value) ? merged(perturbed) : value});
}

NodeId Graph::constant(double value, Kind kind) { return make_constant(value, value, kind); }

NodeId Graph::parameter(double value, std::uint64_t key) {
  // The sine has no pattern in whole numbers, so products of these factors differ too.
  return make_constant(value, value * (1 + 1e-5 * (2 + std::sin(static_cast<double>(key)))), Kind::real);
}

NodeId Graph::input(const Input& input, Kind kind) {
  return make({.op = Op::input, .kind = kind, .input = input, .sources = input.source});
}

NodeId Graph::convert(NodeId a, Kind kind) {
  if (nodes_[a].kind == kind) return a;
  if (nodes_[a].kind == Kind::boolean) return select(a, constant(1, kind), constant(0, kind));
  return make(
      {.op = kind == Kind::real ? Op::to_real : Op::to_integer, .kind = kind, .operands = {a, -1, -1}});
}

/// An integer meets a whole constant as an integer, and any other number as a real.
void Graph::unify(NodeId& a, NodeId& b) {
  if (nodes_[a].kind == nodes_[b].kind) return;
  const auto is_whole = [&](NodeId id) {
    const auto value = known(id);
    return nodes_[id].kind != Kind::real ||
           (value && *value == std::trunc(*value) && std::abs(*value) < 0x1p53);
  };
  const bool has_integer = nodes_[a].kind == Kind::integer || nodes_[b].kind == Kind::integer;
  const Kind kind = has_integer && is_whole(a) && is_whole(b) ? Kind::integer : Kind::real;
  a = convert(a, kind);
  b = convert(b, kind);
}

/// A position less another, or less a constant, is taken in integers, where nothing is lost.
std::optional<NodeId> Graph::exact_difference(NodeId a, NodeId b) {
  const Node left = nodes_[a];
  const Node right = nodes_[b];
  if ((left.sources & ~kRow) == 0 && right.op == Op::coordinate) {
    const auto reversed = exact_difference(b, a);
    return reversed ? std::optional(negate(*reversed)) : std::nullopt;
  }
  if (left.op != Op::coordinate) return std::nullopt;
  if (right.sources == kRow) return difference_from_row(a, b);
  NodeId other = -1;
  if (right.op == Op::coordinate && right.detail == left.detail) {
    other = right.operands[0];
  } else if (right.op == Op::constant &&
             std::abs(right.value - frame_.origin[left.detail]) < 0x1p30 * frame_.quantum) {
    other = make_constant(std::round((right.value - frame_.origin[left.detail]) / frame_.unit()),
                          right.perturbed, Kind::fixed);
  } else {
    return std::nullopt;
  }
  return multiply(constant(frame_.unit()),
                  make({.op = Op::difference, .operands = {left.operands[0], other, -1}}));
}

/// The row's place is split into the nearest within the frame, and the rest.
NodeId Graph::difference_from_row(NodeId position, NodeId place) {
  const NodeId fixed = nodes_[position].operands[0];
  const NodeId offset = subtract(place, parameter(frame_.origin[nodes_[position].detail], 0));
  const double reach = 0x1p30 * frame_.quantum;
  const NodeId inside = binary(Op::maximum, binary(Op::minimum, offset, constant(reach)), constant(-reach));
  const NodeId units = call("round", divide(inside, constant(frame_.unit())));
  const NodeId stored = make({.op = Op::to_integer, .kind = Kind::fixed, .operands = {units, -1, -1}});
  const NodeId apart = make({.op = Op::difference, .operands = {fixed, stored, -1}});
  return subtract(multiply(constant(frame_.unit()), apart), subtract(offset, inside));
}

/// A constant operand of a commutative operation is `a`.
std::optional<NodeId> Graph::simplified(Op op, NodeId a, NodeId b) {
  const auto left = known(a);
  const auto right = known(b);
  if (left && right) return std::nullopt;
  const Node second = nodes_[b];
  switch (op) {
    case Op::add:
      if (left == 0) return b;
      break;
    case Op::subtract:
      if (right == 0) return a;
      if (left == 0) return negate(b);
      return exact_difference(a, b);
    case Op::multiply:
      if (left == 0) return a;
      if (is_always(a, 1)) return b;
      if (is_always(a, -1)) return negate(b);
      if (left && second.op == Op::multiply && known(second.operands[0])) {
        return multiply(multiply(a, second.operands[0]), second.operands[1]);
      }
      break;
    case Op::divide:
      if (is_always(b, 1)) return a;
      if (fast_) return multiply(a, make({.op = Op::fast_reciprocal, .operands = {b, -1, -1}}));
      break;
    case Op::both:
      if (left) return *left != 0 ? b : a;
      break;
    case Op::either:
      if (left) return *left != 0 ? a : b;
      break;
    default:
      break;
  }
  return std::nullopt;
}

NodeId Graph::binary(Op op, NodeId a, NodeId b) {
  const bool logic = op == Op::both || op == Op::either;
  if (op == Op::divide || (!logic && nodes_[a].kind == Kind::boolean && nodes_[b].kind == Kind::boolean)) {
    a = convert(a, Kind::real);
    b = convert(b, Kind::real);
  }
  unify(a, b);
  if (is_commutative(op) && (known(b) || (!known(a) && b < a))) std::swap(a, b);
  if (const auto simpler = simplified(op, a, b)) return *simpler;
  const bool comparison = op == Op::less || op == Op::less_equal || op == Op::equal;
  return make({.op = op, .kind = comparison ? Kind::boolean : nodes_[a].kind, .operands = {a, b, -1}});
}

NodeId Graph::negate(NodeId a) {
  if (nodes_[a].kind == Kind::boolean) a = convert(a, Kind::real);
  const Node node = nodes_[a];
  if (node.op == Op::negate) return node.operands[0];
  if (node.op == Op::multiply && known(node.operands[0]))
    return multiply(negate(node.operands[0]), node.operands[1]);
  return make({.op = Op::negate, .kind = node.kind, .operands = {a, -1, -1}});
}

NodeId Graph::invert(NodeId a) {
  return make({.op = Op::invert, .kind = Kind::boolean, .operands = {a, -1, -1}});
}

NodeId Graph::select(NodeId condition, NodeId yes, NodeId no) {
  unify(yes, no);
  if (const auto decided = known(condition)) return *decided != 0 ? yes : no;
  if (yes == no) return yes;
  return make({.op = Op::select, .kind = nodes_[yes].kind, .operands = {condition, yes, no}});
}

NodeId Graph::power(NodeId base, NodeId exponent) {
  base = convert(base, Kind::real);
  const auto fixed = known(exponent);
  if (!fixed || known(base)) return call("pow", base, exponent);
  if (*fixed == 0.5) return call("sqrt", base);
  if (*fixed != std::trunc(*fixed) || std::abs(*fixed) > 32) return call("pow", base, exponent);
  NodeId product = constant(1);
  for (auto bits = static_cast<unsigned>(std::abs(*fixed)); bits != 0; bits /= 2) {
    if (bits % 2 == 1) product = multiply(product, base);
    base = multiply(base, base);
  }
  return *fixed < 0 ? divide(constant(1), product) : product;
}

NodeId Graph::call(std::string_view function, NodeId a, NodeId b) {
  a = convert(a, Kind::real);
  if (fast_ && function == "sqrt") return make({.op = Op::fast_root, .operands = {a, -1, -1}});
  const auto index =
      std::ranges::find(math_functions(), function, &MathFunction::name) - math_functions().begin();
  return make({.op = Op::call,
               .operands = {a, b < 0 ? b : convert(b, Kind::real), -1},
               .detail = static_cast<int>(index)});
}

NodeId Graph::look_up(const std::shared_ptr<const Curve>& curve, NodeId at, int order) {
  if (order > 3) return constant(0);
  return make(
      {.op = Op::look_up, .operands = {convert(at, Kind::real), -1, -1}, .detail = order, .curve = curve});
}

NodeId Graph::interpolate(const std::shared_ptr<const Sampled>& sampled, const std::vector<NodeId>& point) {
  Node node{.op = Op::interpolate, .sampled = sampled};
  for (size_t axis = 0; axis < 3; ++axis)
    node.operands[axis] = axis < point.size() ? convert(point[axis], Kind::real) : constant(0);
  return make(node);
}

NodeId Graph::coordinate(NodeId fixed, int axis) {
  return make({.op = Op::coordinate, .operands = {fixed, -1, -1}, .detail = axis});
}

NodeId Graph::separation(NodeId a, NodeId b) {
  const auto local = [&](NodeId id) {
    return make(
        {.op = Op::local, .operands = nodes_[id].operands, .detail = nodes_[id].detail, .sources = kCluster});
  };
  if (local_[nodes_[a].detail]) {
    const NodeId own = local(a);
    return subtract(own, local(b));
  }
  const Node difference{.op = Op::difference,
                        .operands = {nodes_[a].operands[0], nodes_[b].operands[0], -1},
                        .detail = frame_.period[nodes_[a].detail]};
  return multiply(constant(frame_.unit()), make(difference));
}

NodeId Graph::moved(NodeId from, NodeId target, NodeId condition) {
  const NodeId fixed = nodes_[from].operands[0];
  if (target == from) return fixed;
  // `r + step` moves by just the step, which the sum in metres would round away far from the origin.
  const Node sum = nodes_[target];
  NodeId step = -1;
  if (sum.op == Op::add && (sum.operands[0] == from || sum.operands[1] == from)) {
    step = sum.operands[sum.operands[0] == from ? 1 : 0];
  } else if (sum.op == Op::subtract && sum.operands[0] == from) {
    step = negate(sum.operands[1]);
  } else {
    step = subtract(target, from);
  }
  const NodeId quanta = select(condition, multiply(constant(1 / frame_.unit()), step), constant(0));
  return make(
      {.op = Op::shift, .kind = Kind::fixed, .operands = {fixed, quanta, -1}, .detail = nodes_[from].detail});
}

bool Graph::equal_given(NodeId a, NodeId b, std::pair<NodeId, NodeId> alike) const {
  // The graph again, in which equal operations become one node as they are made.
  Graph merged(frame_);
  std::map<NodeId, NodeId> copies{{-1, -1}};
  for (const NodeId id : needed_by({a, b, alike.first, alike.second})) {
    Node node = nodes_[id];
    for (NodeId& operand : node.operands) operand = copies.at(operand);
    if (is_commutative(node.op) && node.operands[1] < node.operands[0])
      std::swap(node.operands[0], node.operands[1]);
    const auto [earlier, later] = std::minmax(alike.first, alike.second);
    copies[id] = id == later && later != earlier ? copies.at(earlier) : merged.make(node);
  }
  return copies.at(a) == copies.at(b);
}

std::vector<NodeId> Graph::needed_by(const std::vector<NodeId>& roots) const {
  std::vector<bool> needed(nodes_.size());
  for (const NodeId root : roots) needed[root] = true;
  std::vector<NodeId> order;
  for (NodeId id = size() - 1; id >= 0; --id) {
    if (!needed[id]) continue;
    order.push_back(id);
    for (const NodeId operand : nodes_[id].operands) {
      if (operand >= 0) needed[operand] = true;
    }
  }
  std::ranges::reverse(order);
  return order;
}

}  // namespace sphlume
