// Sums of products, rearranged to take fewer operations. The results differ by rounding alone.
#pragma once

#include <set>

#include "formula/graph.hpp"

namespace sphlume {

using Factors = std::multiset<NodeId>;

struct Product {
  NodeId coefficient = -1;  ///< a constant
  Factors factors;

  /// What is not a matter of both i and j stays whole, since it can be computed outside a loop over pairs.
  static Product of(NodeId id, Graph& graph);
};

Factors common_factors(const std::vector<Product>& products);
Factors without(const Factors& all, const Factors& some);

class Multiplier {
 public:
  /// Factors that many of these products have are multiplied first, so that they share the result.
  Multiplier(Graph& graph, const std::vector<Product>& all);

  NodeId product(const Product& product);
  /// With whatever factors its terms share taken out.
  Product sum(std::vector<Product> terms);

 private:
  /// Returns false if no two terms have a factor in common.
  bool merge_some(std::vector<Product>& terms);

  Graph& graph_;
  std::map<NodeId, int> uses_;
};

}  // namespace sphlume
