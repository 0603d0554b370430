// Chooses what a sweep loads for each neighbour.
//
// A launch before the sweep may pack these values into 16-byte records. That makes the loads few and wide,
// does the work that depends on j alone once and not for every pair, and lets the sweep write any field,
// since no work-item reads another's.
#pragma once

#include <set>

#include "codegen/trace.hpp"

namespace sphlume {

inline constexpr int record_words = 4;

/// Nodes that depend on j alone, each with the first of its 32-bit words.
struct RecordLayout {
  std::vector<std::pair<NodeId, int>> entries;
  int words = 0;

  [[nodiscard]] int records() const { return (words + record_words - 1) / record_words; }
};

int words_of(const Graph& graph, NodeId id);

/// With `frugal`, precomputed values never cost a record more than the plain fields would take.
RecordLayout lay_out_records(const Graph& graph, const std::vector<NodeId>& roots, bool frugal);

/// With nothing precomputed.
RecordLayout lay_out_fields(const Graph& graph, const std::vector<NodeId>& roots);

/// What a GPU puts in local memory for these roots: packed values, with positions made local to the cluster.
RecordLayout lay_out_tile(const Graph& graph, const std::vector<NodeId>& roots, const RecordLayout& packed);

/// What the loop over neighbours takes from outside: nodes that do not depend on j.
std::set<NodeId> loop_invariants(const Graph& graph, const std::vector<NodeId>& roots,
                                 const RecordLayout& layout);

}  // namespace sphlume
