// Counts pairs of particles into bins on the device, in launches of bounded length.
#pragma once

#include "launch/pair_bins.hpp"

namespace sphlume {

struct Histogram {
  std::vector<std::uint64_t> counts;
  std::vector<double> sums;
};

/// It bins the particles in cells of its own, and leaves their order alone. Its plain twin has one cell,
/// and tallies in global memory.
class PairCounter {
 public:
  /// Once all storage is known.
  PairCounter(const PairBins& bins, CalcServer& server);

  Histogram run(CalcServer& server);

 private:
  struct Tally;
  struct Batch {
    std::uint32_t first, end, window;
  };

  Kernel& bind(const std::string& kernel_name, const Permutation& order, const Batch& batch,
               CalcServer& server);
  void visit_pairs(const std::string& kernel_name, const Permutation& order, CalcServer& server);

  PairBins bins_;
  PairFormulas formulas_;
  CellGrid cells_;
  GivenParameters given_;
  Program program_;
  Buffer tallies_, most_candidates_;
};

}  // namespace sphlume
