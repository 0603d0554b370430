#include "codegen/emit.hpp"

#include <fmt/format.h>

#include <cfloat>
#include <cmath>

namespace sphlume {

std::string opencl_type(Kind kind, int lanes) {
  if (kind == Kind::real) return lanes == 1 ? "real" : "reals";
  if (kind == Kind::fixed) return lanes == 1 ? "fixed" : "fixeds";
  return (kind == Kind::integer ? "long" : "int") + (lanes == 1 ? "" : std::to_string(lanes));
}

Number host_type(Kind kind, const PositionFrame& frame) {
  if (kind == Kind::real) return frame.is_double ? Number::f64 : Number::f32;
  return kind == Kind::fixed ? frame.number() : kind == Kind::integer ? Number::i64 : Number::i32;
}

Emitter::Emitter(const Graph& graph, KernelText& text, Load load, int lanes)
    : graph_(graph), text_(text), load_(std::move(load)), lanes_(lanes) {}

std::string Emitter::literal(double value, Kind kind) const {
  std::string text = fmt::format("{:.0f}", value);
  if (kind == Kind::boolean && lanes_ > 1) text = value == 0 ? "0" : "-1";
  if (kind == Kind::real && !std::isfinite(value))
    text = std::isnan(value) ? "NAN" : value > 0 ? "INFINITY" : "-INFINITY";
  if (kind != Kind::real && !(std::abs(value) < 0x1p63)) text = value > 0 ? "LONG_MAX" : "LONG_MIN";
  return fmt::format("({})({})", opencl_type(kind, lanes_), text);
}

std::string Emitter::real_literal(double value) const {
  const std::string type = opencl_type(Kind::real, lanes_);
  return graph_.frame().is_double ? fmt::format("({})({:a})", type, value)
                                  : fmt::format("({})({:a}f)", type, static_cast<float>(value));
}

std::string Emitter::parameter(double value, Kind kind) {
  return fmt::format("({})({})", opencl_type(kind, lanes_),
                     text_.parameter(value, host_type(kind, graph_.frame())));
}

/// A parameter, unless it is one of the few values that a compiler makes use of.
std::string Emitter::constant(NodeId id, bool is_exact) {
  const Node& node = graph_[id];
  const bool is_special =
      node.value == 0 || !std::isfinite(node.value) || graph_.is_always(id, 1) || graph_.is_always(id, -1);
  if (is_special && node.kind != Kind::fixed) return literal(node.value, node.kind);
  if (text_.has_numbers && is_exact && node.kind == Kind::real && std::abs(node.value) < FLT_MAX)
    return real_literal(node.value);
  std::string& name = text_.constants[id];
  if (name.empty()) name = text_.parameter(node.value, host_type(node.kind, graph_.frame()));
  return fmt::format("({})({})", opencl_type(node.kind, lanes_), name);
}

std::string Emitter::frame_unit() {
  if (text_.has_numbers) return real_literal(graph_.frame().unit());
  if (text_.unit.empty())
    text_.unit = text_.parameter(graph_.frame().unit(), host_type(Kind::real, graph_.frame()));
  return fmt::format("({})({})", opencl_type(Kind::real, lanes_), text_.unit);
}

std::string Emitter::of_period(std::int32_t quanta, std::int32_t period) {
  return period == 0 ? "0" : text_.parameter(quanta, Number::i32);
}

std::string Emitter::choice(const std::string& condition, const std::string& yes, const std::string& no,
                            Kind kind) const {
  const bool widen =
      lanes_ > 1 && kind != Kind::boolean && (kind == Kind::integer || graph_.frame().is_double);
  return fmt::format("{} ? {} : {}", widen ? fmt::format("convert_long{}({})", lanes_, condition) : condition,
                     yes, no);
}

void Emitter::define(NodeId id, const std::string& expression) {
  const std::string name = fmt::format("{}{}", lanes_ == 1 ? 'v' : 'w', text_.number_of(id));
  const std::string type = opencl_type(graph_[id].kind, lanes_);
  text_.code += fmt::format("const {0} {1} = ({0})({2});\n", type, name, expression);
  names_[id] = name;
}

void Emitter::give(NodeId id, const std::string& expression) {
  define(id, expression);
  given_.insert(id);
}

void Emitter::hoist(NodeId id) {
  value(id);
  given_.insert(id);
}

bool Emitter::can_fuse(NodeId product) const {
  return graph_[product].op == Op::multiply && graph_[product].kind == Kind::real &&
         graph_[product].sources != kRow && !given_.contains(product);
}

std::string Emitter::value(NodeId id) {
  const Node& node = graph_[id];
  if (node.op == Op::constant) return constant(id);
  if (!names_.contains(id))
    define(id, node.op == Op::input || node.sources == kRow ? load_(id) : expression(node));
  return names_.at(id);
}

void Emitter::accumulate(Op op, const std::string& total, NodeId id, const std::string& condition) {
  const Node& node = graph_[id];
  const bool negated = node.op == Op::negate && !given_.contains(id);
  const NodeId product = negated ? node.operands[0] : id;
  const bool is_fused = op == Op::add && can_fuse(product);
  std::string operands = is_fused ? (negated ? "-" : "") + value(graph_[product].operands[0]) : value(id);
  if (is_fused) operands += ", " + value(graph_[product].operands[1]);
  const char* const name = is_fused            ? "ADD_PRODUCT"
                           : op == Op::add     ? "ADD"
                           : op == Op::minimum ? "LESSER"
                                               : "GREATER";
  if (lanes_ == 1) {
    text_.code += fmt::format("{}_IF({}, {}, {});\n", name, condition, total, operands);
    return;
  }
  const std::string next = is_fused
                               ? fmt::format("MUL_ADD({}, {})", operands, total)
                               : fmt::format("{}({}, {})", op == Op::add ? "PLUS" : name, total, operands);
  text_.code += fmt::format("{} = {};\n", total, choice(condition, next, total, Kind::real));
}

/// Whether it is 1 less a multiple of a distance, as in the kernels of SPH.
bool Emitter::is_taper(NodeId id) const {
  const Node& node = graph_[id];
  if (node.op != Op::subtract || !graph_.is_always(node.operands[0], 1)) return false;
  const Node& product = graph_[node.operands[1]];
  const auto is_size = [&](NodeId factor) {
    return graph_[factor].op == Op::fast_root || graph_.known(factor) > 0;
  };
  return product.op == Op::multiply && is_size(product.operands[0]) && is_size(product.operands[1]);
}

/// Multiply-adds are spelt out, so that rounding does not depend on what else uses the product.
std::string Emitter::sum(const Node& node) {
  const bool minus = node.op == Op::subtract;
  for (const int k : {1, 0}) {
    const Node& product = graph_[node.operands[k]];
    if (!can_fuse(node.operands[k])) continue;
    const std::string left = value(product.operands[0]);
    const std::string right = value(product.operands[1]);
    return fmt::format("MUL_ADD({}{}, {}, {}{})", minus && k == 1 ? "-" : "", left, right,
                       minus && k == 0 ? "-" : "", value(node.operands[1 - k]));
  }
  const std::string left = value(node.operands[0]);
  return fmt::format("{} {} {}", left, minus ? '-' : '+', value(node.operands[1]));
}

std::string Emitter::expression(const Node& node) {
  if (node.op == Op::add || node.op == Op::subtract) return sum(node);
  for (const int k : {0, 1}) {
    if (node.op == Op::maximum && lanes_ == 1 && graph_.known(node.operands[1 - k]) == 0 &&
        is_taper(node.operands[k]))
      return fmt::format("POSITIVE_PART_OF_FRACTION({})", value(node.operands[k]));
  }
  std::array<std::string, 3> operands;
  for (size_t k = 0; k < 3 && node.operands[k] >= 0; ++k) {
    // A compiler turns the division by a literal whole number into a far quicker multiplication.
    const auto divisor = graph_.known(node.operands[k]);
    const bool is_modulus = node.op == Op::modulo && node.kind == Kind::integer && k == 1 && divisor;
    // A compiler may divide by a literal, or raise to one, in another way than it does for a variable.
    const bool is_inexact =
        divisor && (node.op == Op::divide || node.op == Op::modulo || node.op == Op::call);
    operands[k] = is_modulus   ? literal(*divisor, node.kind)
                  : is_inexact ? constant(node.operands[k], false)
                               : value(node.operands[k]);
  }
  const auto& [a, b, c] = operands;
  const std::string width = lanes_ == 1 ? "" : std::to_string(lanes_);
  const auto compare = [&](const char* sign) {
    return fmt::format("convert_int{}({} {} {})", width, operands[0], sign, operands[1]);
  };
  switch (node.op) {
    case Op::multiply:
      return fmt::format("{} * {}", a, b);
    case Op::divide:
      return fmt::format("{} / {}", a, b);
    case Op::modulo:
      return fmt::format("{}({}, {})", node.kind == Kind::real ? "REAL_MODULO" : "WHOLE_MODULO", a, b);
    case Op::negate:
      return "-" + a;
    case Op::minimum:
      return fmt::format("LESSER({}, {})", a, b);
    case Op::maximum:
      return fmt::format("GREATER({}, {})", a, b);
    case Op::less:
      return compare("<");
    case Op::less_equal:
      return compare("<=");
    case Op::equal:
      return compare("==");
    case Op::both:
      return fmt::format("{} & {}", a, b);
    case Op::either:
      return fmt::format("{} | {}", a, b);
    case Op::invert:
      return "!" + a;
    case Op::select:
      return choice(a, b, c, node.kind);
    case Op::to_real:
      return fmt::format("TO_REAL({})({})", width, a);
    case Op::to_integer:
      return fmt::format("convert_long{}_sat({})", width, a);
    case Op::call:
      return fmt::format("{}({}{}{})", math_functions()[node.detail].opencl_name, a, b.empty() ? "" : ", ",
                         b);
    case Op::look_up:
      return fmt::format(
          "look_up{}({}, (__global const real*)(scalars + {}), {}, {})", lanes_ == 1 ? "" : "_lanes", a,
          text_.parameter(static_cast<double>(node.curve->offset), Number::u32),
          text_.parameter(static_cast<double>(node.curve->spline.times().size()), Number::u32), node.detail);
    case Op::interpolate: {
      const NodeGrid& grid = *node.sampled->grid;
      const auto whole = [&](double number) { return text_.parameter(number, Number::u32); };
      const std::array sizes{whole(static_cast<double>(node.sampled->offset)), whole(grid.nodes[0]),
                             whole(grid.nodes[1]), whole(grid.nodes[2])};
      return fmt::format("interpolate{}({}, {}, {}, {}, (__global const float*)(scalars + {}), {}, {}, {})",
                         lanes_ == 1 ? "" : "_lanes", a, b, c, text_.parameter(1 / grid.pitch, Number::f32),
                         sizes[0], sizes[1], sizes[2], sizes[3]);
    }
    case Op::fast_reciprocal:
      return fmt::format("fast_reciprocal{}({})", lanes_ == 1 ? "" : "_lanes", a);
    case Op::fast_root:
      return fmt::format("fast_root{}({})", lanes_ == 1 ? "" : "_lanes", a);
    default:
      return of_position(node, a, b);
  }
}

std::string Emitter::of_position(const Node& node, const std::string& a, const std::string& b) {
  const PositionFrame& frame = graph_.frame();
  const std::string width = lanes_ == 1 ? "" : std::to_string(lanes_);
  if (node.op == Op::difference) {
    return fmt::format("TO_REAL({})(separation{}({}, {}, {}))", width, lanes_ == 1 ? "" : "_lanes", a, b,
                       of_period(node.detail, node.detail));
  }
  const int axis = node.detail;
  if (node.op == Op::coordinate) {
    const std::string unit = frame_unit();
    return fmt::format("MUL_ADD(TO_REAL({})({}), {}, {})", width, a, unit,
                       parameter(frame.origin[axis], Kind::real));
  }
  const std::string period = of_period(frame.period[axis], frame.period[axis]);
  if (node.op == Op::local) {
    return fmt::format("MUL_ADD(TO_REAL()(separation({}, anchor.s{}, {})), {}, away)", a, axis, period,
                       frame_unit());
  }
  return fmt::format("shift({}, {}, {}, {}, i, scalars)", a, b,
                     of_period(frame.period_start[axis], frame.period[axis]), period);
}

}  // namespace sphlume
