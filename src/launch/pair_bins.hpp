// How pairs of particles are binned and weighted, and that as OpenCL C.
#pragma once

#include "codegen/kernel_writer.hpp"
#include "variables/resolver.hpp"

namespace sphlume {

struct BinAxis {
  std::string name;
  Expr value;  ///< a formula of the pair
  double min = 0, max = 0;
  std::uint32_t bins = 0;
  bool logarithmic = false;

  /// Where the k-th bin starts.
  [[nodiscard]] double edge(std::uint32_t k) const;
};

struct PairBins {
  /// The same sets, whose pairs count once, or sets that have none in common.
  SetMask on, from;
  /// The last runs fastest.
  std::vector<BinAxis> axes;
  /// No pair that is this far apart counts.
  double within = HUGE_VAL;
  std::optional<Expr> weight;
  Scope scope;

  [[nodiscard]] size_t count() const;
};

/// The formulas of PairBins as a graph. Scalars that are constant by now are folded into it.
class PairFormulas {
 public:
  PairFormulas(const PairBins& bins, CalcServer& server);

  [[nodiscard]] const Access& access() const { return access_; }
  [[nodiscard]] std::vector<int> fields() const { return {access_.buffers.begin(), access_.buffers.end()}; }
  [[nodiscard]] int records() const { return layout_.records(); }
  /// The macros that `pair_histogram.cl` asks for, and the parameters of its kernels.
  std::string macros(CalcServer& server, GivenParameters& given) const;

 private:
  NodeId lower(const Expr& formula, CalcServer& server);
  Resolver resolver(bool swapped, CalcServer& server);
  [[nodiscard]] std::vector<NodeId> roots() const;

  PairBins bins_;
  Trace trace_;
  Access access_;
  NodeId is_near_ = -1;
  std::vector<NodeId> places_;  ///< along each axis, in bins
  NodeId weight_ = -1;
  RecordLayout layout_;
};

}  // namespace sphlume
