#include "io/columns.hpp"

#include <fmt/format.h>

namespace sphlume {

struct Columns::Formulas {
  /// An input that is in the device's block of scalars.
  struct Stored {
    NodeId input;
    std::uint32_t offset;
    Type type;
    int component;
  };

  Graph graph;
  std::vector<NodeId> results;
  /// It keeps the inputs that never change. Those that the host works out for each row are `timed`.
  std::unique_ptr<Evaluator> evaluator;
  std::vector<NodeId> timed;
  std::vector<Stored> stored;
  /// The stretch of the block that holds those.
  size_t begin = SIZE_MAX, end = 0;

  void sort_inputs(CalcServer& server) {
    evaluator = std::make_unique<Evaluator>(graph, results);
    for (const NodeId id : graph.needed_by(results)) {
      if (graph[id].op != Op::input) continue;
      const Variable& scalar = server.variables[graph[id].input.index];
      if (scalar.varies || scalar.storage == Variable::Storage::clock) {
        timed.push_back(id);
      } else if (scalar.storage == Variable::Storage::block) {
        stored.push_back({id, scalar.offset, scalar.type, graph[id].input.component});
        begin = std::min<size_t>(begin, scalar.offset);
        end = std::max(end, scalar.offset + scalar.type.bytes());
      } else {
        read(id, server);
      }
    }
  }

  void read(NodeId id, CalcServer& server) const {
    const Input& input = graph[id].input;
    (*evaluator)[id] = server.value_of(server.variables[input.index])[input.component];
  }
};

Columns::Columns(const std::vector<Declaration>& declared, CalcServer& server)
    : formulas_(std::make_shared<Formulas>()) {
  Graph& graph = formulas_->graph;
  std::set<std::string> taken(headers_.begin(), headers_.end());
  for (const auto& [element, scope, value_scope] : declared) {
    // The limit on a formula's size is for each by itself.
    graph.lowered = 0;
    const bool is_read = server.level() == 0 || element.has("weight");
    Touched unread;
    Resolver resolver(server.variables, graph, scope, read_scalars(graph, is_read ? reads_ : unread));
    Value value = resolver.lower(*server.variables.parse(element.at("value")));
    const NodeId zero = graph.constant(0);
    const NodeId weight =
        element.has("weight")
            ? resolver.lower_as(*server.variables.parse(element.at("weight")), {}).parts.front()
            : zero;
    for (NodeId& part : value.parts) {
      if (element.has("weight") || !is_read)
        part = graph.select(graph.binary(Op::equal, weight, zero), zero, graph.multiply(weight, part));
    }
    const Text name = element.get("name", element.at("value").value);
    for (int k = 0; k < std::ssize(value.parts); ++k) {
      const std::string header =
          value.rank == TensorRank::scalar ? name.value : name.value + "." + component_name(value, k);
      if (name.value.empty() || !taken.insert(header).second) {
        throw CaseError(
            name.where,
            fmt::format("the table cannot have another column '{}'. Choose a name of its own.", header));
      }
      headers_.push_back(header);
      formulas_->results.push_back(value.parts[k]);
    }
  }
}

std::function<Numbers()> Columns::take_row(CalcServer& server) const {
  if (!formulas_->evaluator) formulas_->sort_inputs(server);
  for (const NodeId id : formulas_->timed) formulas_->read(id, server);
  Bytes block = formulas_->stored.empty() ? Bytes() : server.scalars.copy(formulas_->begin, formulas_->end);
  return [formulas = formulas_, block = std::move(block), t = server.clock.t] {
    Evaluator& evaluator = *formulas->evaluator;
    for (const auto& [input, offset, type, component] : formulas->stored)
      evaluator[input] = type.load(&block[offset - formulas->begin], component);
    evaluator.run();
    Numbers numbers{t};
    for (const NodeId id : formulas->results) numbers.push_back(evaluator[id]);
    return numbers;
  };
}

}  // namespace sphlume
