// Evaluates the formulas for the start of one set, at each of its particles and on all cores.
#pragma once

#include "scene/layout.hpp"
#include "variables/resolver.hpp"

namespace sphlume {

/// What is known of one particle before any formula, in the order of the graph's first inputs.
struct Givens {
  Cell cell;
  double id;
};
inline constexpr size_t given_count = sizeof(Givens) / sizeof(double);

/// A component of a field that a file gives, and the input of the graph that stands for it.
struct FileColumn {
  int variable, component;
  NodeId input;
  const Numbers* values;
};

/// This rank's particles of one set.
struct SetParticles {
  size_t set = 0;
  const CellSequence& cells;
  const Numbering& numbers;
  std::uint64_t first_id = 0;
};

/// Fields are named by their index. All that it is given must outlive it.
class FirstValues {
 public:
  FirstValues(const Graph& graph, const std::map<int, Value>& formulas,
              const std::vector<FileColumn>& columns, const SetParticles& particles, CalcServer& server)
      : graph_(graph), formulas_(formulas), columns_(columns), particles_(particles), server_(server) {}

  /// Those of the fields in which the particles of all ranks have one value, as the device holds it, and that
  /// value. It stores nothing, and gives a field up at its first difference.
  [[nodiscard]] std::map<int, Numbers> find_uniform(const std::vector<int>& fields) const;
  /// The values of all particles, as the device holds them. It refuses any that is no number.
  [[nodiscard]] std::map<int, LargeArray<std::byte>> compute(const std::vector<int>& fields) const;

 private:
  class Batch;

  [[noreturn]] void refuse(const Variable& field, size_t position) const;

  const Graph& graph_;
  const std::map<int, Value>& formulas_;
  const std::vector<FileColumn>& columns_;
  const SetParticles& particles_;
  CalcServer& server_;
};

}  // namespace sphlume
