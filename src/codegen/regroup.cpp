#include "codegen/regroup.hpp"

#include <algorithm>
#include <cmath>

#include "formula/products.hpp"

namespace sphlume {
namespace {

/// Terms of one sum that count for the same pairs, and each are a number times one component of a vector.
struct Bundle {
  Term term;
  Factors component;
  std::vector<Product> numbers;

  [[nodiscard]] auto key() const { return std::tie(term.sum, term.condition, term.skips_self, component); }
};

/// The terms of one statement have the factors of its number in common.
std::vector<Bundle> bundle(const std::vector<Term>& terms, Graph& graph, std::vector<Product>& numbers) {
  std::map<int, std::vector<Product>> statements;
  for (const Term& term : terms) statements[term.statement].push_back(Product::of(term.value, graph));
  for (const auto& [statement, products] : statements)
    numbers.push_back({graph.constant(1), common_factors(products)});
  std::vector<Bundle> bundles;
  for (const Term& term : terms) {
    const Product product = Product::of(term.value, graph);
    const Factors common = common_factors(statements.at(term.statement));
    const Bundle own{term, without(product.factors, common)};
    auto found = std::ranges::find(bundles, own.key(), &Bundle::key);
    if (found == bundles.end()) found = bundles.insert(found, own);
    found->numbers.push_back({product.coefficient, common});
  }
  return bundles;
}

}  // namespace

void regroup_terms(Section& section, Graph& graph) {
  const NodeId one = graph.constant(1);
  for (std::vector<Term>& terms : section.pair_terms) {
    const auto added = std::stable_partition(
        terms.begin(), terms.end(), [&](const Term& term) { return section.sums[term.sum] != Op::add; });
    std::vector<Product> numbers;
    const std::vector<Bundle> bundles = bundle({added, terms.end()}, graph, numbers);
    terms.erase(added, terms.end());
    Multiplier multiplier(graph, numbers);
    for (const Bundle& each : bundles) {
      Product number = multiplier.sum(each.numbers);
      const bool can_wait = std::isnormal(static_cast<float>(graph[number.coefficient].value));
      const auto scale = section.scales.try_emplace(each.term.sum, can_wait ? number.coefficient : one).first;
      number.coefficient = graph.divide(number.coefficient, scale->second);
      const NodeId value = multiplier.product(number);
      terms.push_back(each.term);
      terms.back().value = graph.multiply(value, multiplier.product({one, each.component}));
    }
    std::ranges::stable_sort(terms, {}, &Term::sum);
  }
}

}  // namespace sphlume
