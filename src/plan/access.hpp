// What a tool reads and writes.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "core/types.hpp"

namespace sphlume {

/// Variables by index, each with the sets on which it is touched. A scalar or an array has `every_set`.
using Touched = std::map<int, SetMask>;

/// The first variable that both touch on a common set.
std::optional<int> overlap(const Touched& a, const Touched& b);
void merge(Touched& into, const Touched& more);

/// New particles of the sets `into` take these fields from their parents, which are of the sets `from`.
struct Births {
  SetMask from;
  SetMask into;
  std::vector<int> inherited;
  /// Each is of its parent's set.
  bool keeps_set = false;
};

/// What a tool reads and writes. Fusion, storage and the upkeep of neighbours all follow from it.
struct Access {
  Touched reads;
  Touched writes;
  /// Fields that it hands to a kernel as whole buffers, which therefore have to exist.
  std::set<int> buffers;
  /// The sets (i, j) whose pairs it visits.
  std::vector<std::pair<SetMask, SetMask>> pairs;
  /// It may put the particles in another order.
  bool sorts = false;
  /// It adds particles, which join the others when those are next sorted.
  std::optional<Births> births;

  void read_buffer(const auto& variable, const SetMask& sets = every_set) {
    reads[variable.index] |= sets;
    if (variable.is_field()) buffers.insert(variable.index);
  }
  /// A write of this kind may leave parts as they were, so it counts as a read too.
  void write_buffer(const auto& variable, const SetMask& sets = every_set) {
    read_buffer(variable, sets);
    writes[variable.index] |= sets;
  }
};

}  // namespace sphlume
