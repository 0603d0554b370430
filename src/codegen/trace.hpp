// What a run of fused formula tools computes, as one graph.
//
// The tools are executed symbolically, once for each family of i and of j, so that tests on sets and
// values that are uniform fold away. A field that one tool writes and the next reads never touches memory.
#pragma once

#include "codegen/formula_reader.hpp"

namespace sphlume {

/// Where `condition` holds, `value` goes into the sum, minimum or maximum number `sum`.
struct Term {
  int sum = 0;
  NodeId value = -1;
  NodeId condition = -1;
  /// Whether the particle is passed over as its own neighbour.
  bool skips_self = false;
  /// The components of a vector share this.
  int statement = 0;
};

struct Store {
  int variable = -1;
  int component = 0;
  NodeId value = -1;
};

/// The work for each particle of one family. Inputs of the source kSum are its finished `sums`.
struct Section {
  /// The sets that it is for. If the family has others, kernels have to pass over all outside the ranges.
  SetMask members;
  std::vector<SetMask::Range> member_ranges;
  /// The third family holds either bodies or plain particles.
  bool is_of_solids = false;
  std::vector<Op> sums;
  /// By the family of j.
  std::array<std::vector<Term>, family_count> pair_terms;
  /// The sets whose particles take those terms.
  std::array<SetMask, family_count> visitors{};
  /// By the family of j: if every term has a `where`, the condition that any of those holds. A particle for
  /// which it fails needs no loop over those neighbours.
  std::array<std::optional<NodeId>, family_count> visits_if;
  /// By the family of j: where terms are only from some of its sets, the condition that any is for the sets
  /// of a pair. Other pairs can be passed over.
  std::array<std::optional<NodeId>, family_count> takes_if;
  /// What some of the sums are multiplied by once they are finished.
  std::map<int, NodeId> scales;
  /// Into the trace's `totals`.
  std::vector<Term> total_terms;
  std::vector<Store> stores;

  [[nodiscard]] bool is_partial() const { return !member_ranges.empty(); }
  [[nodiscard]] bool empty() const { return sums.empty() && total_terms.empty() && stores.empty(); }
  /// All that the loop over neighbours of this family computes.
  [[nodiscard]] std::vector<NodeId> pair_roots(int other_family) const;
};

struct Trace {
  Graph graph;
  std::array<Section, family_count> sections;
  /// Sums and extremes over all particles.
  std::vector<Op> totals;
  /// Done once, after the particles. Inputs of the source kSum are the finished `totals`.
  std::vector<Store> scalar_stores;

  /// For the tools of a table, each row has `totals` of its own. They are the sums of `row`, which is done
  /// for each row after its particles. Its terms go into `totals_of_rows`, and the `scalar_stores` read
  /// those.
  Section row;
  std::vector<Op> totals_of_rows;
  /// The corners of a row's region: all components of the lower, and then those of the upper.
  std::vector<NodeId> region;

  [[nodiscard]] bool has_pairs() const;
  /// The values and conditions of all terms on neighbours of this family.
  [[nodiscard]] std::vector<NodeId> pair_roots(int other_family) const;
};

std::vector<NodeId> roots_of(const std::vector<Term>& terms);

/// Constants and uniform fields must have been decided.
Trace trace_tools(const std::vector<FormulaTool>& tools, CalcServer& server);

}  // namespace sphlume
