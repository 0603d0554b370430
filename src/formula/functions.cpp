#include "formula/functions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <random>

namespace sphlume {
namespace {

/// One call of a function, with the checks on its arguments.
struct Call {
  const Expr& expr;
  const std::vector<Value>& arguments;
  Graph& graph;
  int dims;

  void count(size_t least, size_t most) const {
    if (arguments.size() >= least && arguments.size() <= most) return;
    const std::string wanted = least == most      ? std::to_string(least)
                               : most == SIZE_MAX ? fmt::format("at least {}", least)
                                                  : fmt::format("{} to {}", least, most);
    throw CaseError(expr.where, fmt::format("'{}' takes {} argument{}, not {}.", expr.text, wanted,
                                            most == 1 ? "" : "s", arguments.size()));
  }

  [[noreturn]] void refuse(size_t k, const std::string& wanted) const {
    throw CaseError(expr.operands[k].where, fmt::format("argument {} of '{}' must be {}, but it is {}.",
                                                        k + 1, expr.text, wanted, arguments[k].describe()));
  }

  /// The arguments are `how_many` values of one shape, of this rank.
  void expect(size_t how_many, TensorRank rank) const {
    static constexpr std::array words{"a number", "a vector", "a matrix"};
    count(how_many, how_many);
    for (size_t k = 0; k < how_many; ++k) {
      if (arguments[k].rank != rank) refuse(k, words[static_cast<int>(rank)]);
      if (!arguments[k].same_shape(arguments[0])) refuse(k, arguments[0].describe());
    }
  }

  [[nodiscard]] Value apply(const std::string& sign, const Value& a, const Value& b) const {
    return apply_operator(sign, a, b, graph, expr.where);
  }

  [[nodiscard]] Value each(Op op, const Value& a, const Value& b) const {
    return zip(a, b, expr.where, [&](NodeId x, NodeId y) { return graph.binary(op, x, y); });
  }
};

Value make_matrix(int side, const std::function<NodeId(int, int)>& entry) {
  Value matrix{TensorRank::matrix, {}};
  for (int k = 0; k < side * side; ++k) matrix.parts.push_back(entry(k / side, k % side));
  return matrix;
}

Value vec(const Call& call) {
  call.count(1, 3);
  call.expect(call.arguments.size(), TensorRank::scalar);
  Value vector{TensorRank::vector, {}};
  for (const Value& part : call.arguments)
    vector.parts.push_back(call.graph.convert(part.parts[0], Kind::real));
  if (vector.parts.size() == 1) vector.parts.assign(call.dims, NodeId{vector.parts[0]});
  return vector;
}

/// From its rows, or that number times the identity.
Value mat(const Call& call) {
  if (call.arguments.size() == 1) {
    call.expect(1, TensorRank::scalar);
    const NodeId diagonal = call.graph.convert(call.arguments[0].parts[0], Kind::real);
    return make_matrix(
        call.dims, [&](int row, int column) { return row == column ? diagonal : call.graph.constant(0); });
  }
  call.expect(call.dims, TensorRank::vector);
  if (call.arguments[0].side() != call.dims)
    call.refuse(0, fmt::format("a vector of {} components", call.dims));
  return make_matrix(call.dims, [&](int row, int column) { return call.arguments[row].parts[column]; });
}

Value extreme(const Call& call, Op op) {
  call.count(2, SIZE_MAX);
  Value result = call.arguments[0];
  for (size_t k = 1; k < call.arguments.size(); ++k) result = call.each(op, result, call.arguments[k]);
  return result;
}

Value clamp(const Call& call) {
  call.count(3, 3);
  return call.each(Op::minimum, call.each(Op::maximum, call.arguments[0], call.arguments[1]),
                   call.arguments[2]);
}

Value mix(const Call& call) {
  call.count(3, 3);
  const auto& in = call.arguments;
  return call.apply("+", in[0], call.apply("*", in[2], call.apply("-", in[1], in[0])));
}

Value dot_product(const Call& call) {
  call.count(2, 2);
  call.expect(2, std::max(call.arguments[0].rank, call.arguments[1].rank));
  return Value::scalar(dot(call.arguments[0], call.arguments[1], call.graph));
}

Value length(const Call& call) {
  call.count(1, 1);
  return Value::scalar(call.graph.call("sqrt", dot(call.arguments[0], call.arguments[0], call.graph)));
}

/// The zero vector stays zero.
Value normalize(const Call& call) {
  call.expect(1, TensorRank::vector);
  const Value size = length(call);
  const NodeId has_size = call.graph.binary(Op::less, call.graph.constant(0), size.parts[0]);
  return call.apply("/", call.arguments[0],
                    Value::scalar(call.graph.select(has_size, size.parts[0], call.graph.constant(1))));
}

/// In 2D, a number stands for the one component that is out of the plane.
Value cross(const Call& call) {
  const auto& in = call.arguments;
  if (in.size() == 2 && in[0].rank == TensorRank::scalar && in[1].rank == TensorRank::vector &&
      in[1].side() == 2)
    return call.apply("*", in[0], {TensorRank::vector, {call.graph.negate(in[1].parts[1]), in[1].parts[0]}});
  call.expect(2, TensorRank::vector);
  const auto& a = call.arguments[0].parts;
  const auto& b = call.arguments[1].parts;
  const auto minor = [&](int p, int q) {
    return call.graph.subtract(call.graph.multiply(a[p], b[q]), call.graph.multiply(a[q], b[p]));
  };
  if (a.size() == 2) return Value::scalar(minor(0, 1));
  return {TensorRank::vector, {minor(1, 2), minor(2, 0), minor(0, 1)}};
}

Value outer(const Call& call) {
  call.expect(2, TensorRank::vector);
  return make_matrix(call.arguments[0].side(), [&](int row, int column) {
    return call.graph.multiply(call.arguments[0].parts[row], call.arguments[1].parts[column]);
  });
}

Value transpose(const Call& call) {
  call.expect(1, TensorRank::matrix);
  const Value& m = call.arguments[0];
  return make_matrix(m.side(), [&](int row, int column) { return m.parts[column * m.side() + row]; });
}

Value trace(const Call& call) {
  call.expect(1, TensorRank::matrix);
  const Value& m = call.arguments[0];
  NodeId sum = call.graph.constant(0);
  for (int k = 0; k < m.side(); ++k) sum = call.graph.add(sum, m.parts[k * m.side() + k]);
  return Value::scalar(sum);
}

NodeId cofactor(const Value& m, int row, int column, Graph& graph) {
  const int side = m.side();
  const auto past = [&](int down, int right) {
    return m.parts[(row + down) % side * side + (column + right) % side];
  };
  if (side == 2) return row == column ? past(1, 1) : graph.negate(past(1, 1));
  return graph.subtract(graph.multiply(past(1, 1), past(2, 2)), graph.multiply(past(1, 2), past(2, 1)));
}

Value det(const Call& call) {
  call.expect(1, TensorRank::matrix);
  const Value& m = call.arguments[0];
  NodeId sum = call.graph.constant(0);
  for (int k = 0; k < m.side(); ++k) {
    sum = call.graph.add(sum, call.graph.multiply(m.parts[k], cofactor(m, 0, k, call.graph)));
  }
  return Value::scalar(sum);
}

Value inverse(const Call& call) {
  const Value determinant = det(call);
  const Value& m = call.arguments[0];
  return call.apply(
      "/", make_matrix(m.side(), [&](int across, int down) { return cofactor(m, down, across, call.graph); }),
      determinant);
}

/// The standard fixes what `seed_seq` generates, so this is the same everywhere.
Value random(const Call& call) {
  call.count(1, SIZE_MAX);
  std::vector<std::uint32_t> words;
  for (size_t k = 0; k < call.arguments.size(); ++k) {
    const auto seed = call.graph.known(call.arguments[k].parts[0]);
    if (!seed || call.arguments[k].rank != TensorRank::scalar) call.refuse(k, "a constant number");
    const auto bits = std::bit_cast<std::uint64_t>(*seed + 0.0);
    words.insert(words.end(), {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)});
  }
  std::array<std::uint32_t, 8> drawn{};
  std::seed_seq(words.begin(), words.end()).generate(drawn.begin(), drawn.end());
  return Value::scalar(call.graph.constant(0x1p-32 * drawn.back()));
}

/// Acts on each component.
Value math(const Call& call, const MathFunction& function) {
  call.count(function.arity, function.arity);
  return zip(call.arguments.front(), call.arguments.back(), call.expr.where, [&](NodeId a, NodeId b) {
    if (function.name == "pow") return call.graph.power(a, b);
    return call.graph.call(function.name, a, function.arity == 2 ? b : -1);
  });
}

const std::map<std::string, Value (*)(const Call&)> functions{
    {"vec", vec},
    {"mat", mat},
    {"min", [](const Call& call) { return extreme(call, Op::minimum); }},
    {"max", [](const Call& call) { return extreme(call, Op::maximum); }},
    {"clamp", clamp},
    {"mix", mix},
    {"dot", dot_product},
    {"length", length},
    {"normalize", normalize},
    {"cross", cross},
    {"outer", outer},
    {"transpose", transpose},
    {"trace", trace},
    {"det", det},
    {"inverse", inverse},
    {"random", random},
};

}  // namespace

std::optional<Value> call_built_in(const Expr& call, const std::vector<Value>& arguments, Graph& graph,
                                   int dims) {
  const Call made{call, arguments, graph, dims};
  if (const auto found = functions.find(call.text); found != functions.end()) return found->second(made);
  const auto found = std::ranges::find(math_functions(), call.text, &MathFunction::name);
  if (found == math_functions().end()) return std::nullopt;
  return math(made, *found);
}

std::vector<std::string> built_in_function_names() {
  std::vector<std::string> names{"series", "swapped"};
  for (const auto& [name, function] : functions) names.push_back(name);
  for (const MathFunction& function : math_functions()) names.emplace_back(function.name);
  return names;
}

}  // namespace sphlume
