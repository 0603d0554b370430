#include "formula/products.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace sphlume {
namespace {

bool is_invariant(const Node& node) { return (node.sources & kOther) == 0; }
bool is_of_other(const Node& node) { return (node.sources & ~kScalar) == kOther; }

/// The factors of the products, each with the number of products that have it.
std::map<NodeId, int> count_uses(const std::vector<Product>& products) {
  std::map<NodeId, int> uses;
  for (const Product& product : products) {
    for (const NodeId id : std::set(product.factors.begin(), product.factors.end())) ++uses[id];
  }
  return uses;
}

}  // namespace

Product Product::of(NodeId id, Graph& graph) {
  // Powers of powers would multiply out to any number of factors.
  constexpr size_t most_factors = 64;
  Product product{graph.constant(1), {}};
  for (std::vector<NodeId> pending{id}; !pending.empty();) {
    const NodeId next = pending.back();
    pending.pop_back();
    const Node node = graph[next];
    const bool is_mixed = !is_invariant(node) && !is_of_other(node) && product.factors.size() < most_factors;
    if (node.op == Op::constant) {
      product.coefficient = graph.multiply(product.coefficient, next);
    } else if (node.op == Op::negate) {
      product.coefficient = graph.negate(product.coefficient);
      pending.push_back(node.operands[0]);
    } else if (node.op == Op::multiply && (is_mixed || graph.known(node.operands[0]))) {
      pending.insert(pending.end(), {node.operands[0], node.operands[1]});
    } else {
      product.factors.insert(next);
    }
  }
  return product;
}

Factors common_factors(const std::vector<Product>& products) {
  Factors common = products.front().factors;
  for (const Product& product : products) common = without(common, without(common, product.factors));
  return common;
}

Factors without(const Factors& all, const Factors& some) {
  Factors rest;
  std::ranges::set_difference(all, some, std::inserter(rest, rest.end()));
  return rest;
}

Multiplier::Multiplier(Graph& graph, const std::vector<Product>& all)
    : graph_(graph), uses_(count_uses(all)) {}

NodeId Multiplier::product(const Product& product) {
  NodeId outside = product.coefficient;
  // By their uses: the factors of j alone, and then the others.
  std::map<int, std::array<NodeId, 2>, std::greater<>> tiers;
  const NodeId one = graph_.constant(1);
  for (const NodeId id : std::set(product.factors.begin(), product.factors.end())) {
    const NodeId power = graph_.power(id, graph_.constant(static_cast<double>(product.factors.count(id))));
    NodeId& part = is_invariant(graph_[id]) ? outside
                                            : tiers.try_emplace(uses_[id], std::array{one, one})
                                                  .first->second[is_of_other(graph_[id]) ? 0 : 1];
    part = graph_.multiply(part, power);
  }
  NodeId inside = one;
  for (const auto& [uses, parts] : tiers)
    inside = graph_.multiply(inside, graph_.multiply(parts[0], parts[1]));
  return graph_.multiply(outside, inside);
}

bool Multiplier::merge_some(std::vector<Product>& terms) {
  const std::map<NodeId, int> uses = count_uses(terms);
  const auto most = std::ranges::max_element(uses, {}, [](const auto& entry) { return entry.second; });
  if (most == uses.end() || most->second < 2) return false;
  const auto having = std::stable_partition(
      terms.begin(), terms.end(), [&](const Product& term) { return !term.factors.contains(most->first); });
  const Product merged = sum({having, terms.end()});
  terms.erase(having, terms.end());
  terms.push_back(merged);
  return true;
}

Product Multiplier::sum(std::vector<Product> terms) {
  Product whole{graph_.constant(1), common_factors(terms)};
  for (Product& term : terms) term.factors = without(term.factors, whole.factors);
  while (merge_some(terms)) {
  }
  // The first term's coefficient goes outside, and each other then takes one multiply-add.
  if (std::isnormal(graph_[terms.front().coefficient].value)) whole.coefficient = terms.front().coefficient;
  NodeId total = graph_.constant(0);
  for (const Product& term : terms)
    total = graph_.add(total, product({graph_.divide(term.coefficient, whole.coefficient), term.factors}));
  Product rest = Product::of(total, graph_);
  whole.coefficient = graph_.multiply(whole.coefficient, rest.coefficient);
  whole.factors.merge(rest.factors);
  return whole;
}

}  // namespace sphlume
