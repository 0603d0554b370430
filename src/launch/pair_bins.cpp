#include "launch/pair_bins.hpp"

#include <cmath>

namespace sphlume {

double BinAxis::edge(std::uint32_t k) const {
  if (k == bins) return max;
  return logarithmic ? min * std::pow(max / min, 1.0 * k / bins) : min + (max - min) * k / bins;
}

size_t PairBins::count() const {
  size_t product = 1;
  for (const BinAxis& axis : axes) product *= axis.bins;
  return product;
}

PairFormulas::PairFormulas(const PairBins& bins, CalcServer& server)
    : bins_(bins), trace_{.graph = Graph(server.particles.search.frame)} {
  Graph& graph = trace_.graph;
  graph.set_fast(!server.plain);
  const NodeId square = resolver(false, server).square_distance({});
  is_near_ = std::isinf(bins.within)
                 ? graph.truth(true)
                 : graph.binary(Op::less, square, graph.constant(bins.within * bins.within));
  for (const BinAxis& axis : bins.axes) {
    const auto scaled = [&](NodeId value) { return axis.logarithmic ? graph.call("log", value) : value; };
    const NodeId start = scaled(graph.constant(axis.min));
    const NodeId density =
        graph.divide(graph.constant(axis.bins), graph.subtract(scaled(graph.constant(axis.max)), start));
    places_.push_back(graph.multiply(density, graph.subtract(scaled(lower(axis.value, server)), start)));
  }
  weight_ = bins.weight ? lower(*bins.weight, server) : graph.constant(1);
  layout_ = lay_out_records(graph, roots(), true);
}

Resolver PairFormulas::resolver(bool swapped, CalcServer& server) {
  const Read read = [this, swapped](Variable& variable, Source side, const Location& /*where*/) {
    access_.read_buffer(variable);
    if (variable.is_scalar() && variable.storage == Variable::Storage::constant) {
      return parameter_value(variable, variable.value, trace_.graph);
    }
    return input_value(variable, (side == kSelf) != swapped ? kSelf : kOther, trace_.graph);
  };
  return {server.variables, trace_.graph, bins_.scope, read, true};
}

/// Within one set, the particle with the lower id is i, whichever of the two comes upon the other.
NodeId PairFormulas::lower(const Expr& formula, CalcServer& server) {
  Graph& graph = trace_.graph;
  const NodeId forward = resolver(false, server).lower_as(formula, {}).parts.front();
  if (bins_.on != bins_.from) return forward;

  // The distance is the same both ways, which its nodes do not show.
  Resolver mirror = resolver(true, server);
  const NodeId backward = mirror.lower_as(formula, {}).parts.front();
  if (graph.equal_given(forward, backward,
                        {resolver(false, server).square_distance({}), mirror.square_distance({})}))
    return forward;

  const Variable& id = server.variables["id"];
  access_.read_buffer(id);
  const NodeId in_order = graph.binary(Op::less, input_value(id, kSelf, graph).parts.front(),
                                       input_value(id, kOther, graph).parts.front());
  return graph.select(in_order, forward, backward);
}

std::vector<NodeId> PairFormulas::roots() const {
  std::vector<NodeId> all = places_;
  all.insert(all.end(), {is_near_, weight_});
  return all;
}

std::string PairFormulas::macros(CalcServer& server, GivenParameters& given) const {
  KernelWriter out(trace_, server.variables, fields(),
                   record_parameters(records(), "") + ", MORE_PARAMETERS");
  std::string text = out.take_as_macro("OPEN_KERNEL(NAME)");
  out.pack(out.emitter(), layout_, "records{}[k]");
  text += out.take_as_macro("PACK_NEIGHBOUR");

  Emitter particle = out.emitter();
  for (const NodeId id : loop_invariants(trace_.graph, roots(), layout_)) particle.hoist(id);
  text += out.take_as_macro("LOAD_PARTICLE");

  Emitter pair = particle.nested();
  out.unpack(pair, layout_, "records{}[k]", server.device.loops());
  out.line("if (!{}) continue;", pair.value(is_near_));
  for (size_t k = 0; k < places_.size(); ++k) {
    out.line("if (!({0} >= 0 && {0} < {1})) continue; bin = bin * {1} + (int){0};", pair.value(places_[k]),
             bins_.axes[k].bins);
  }
  out.line("weight = {};", pair.value(weight_));
  given = out.upload_parameters(server.device);
  return out.declare_parameters(server.device) + text + out.take_as_macro("MEASURE_PAIR");
}

}  // namespace sphlume
