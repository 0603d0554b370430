// Decides how each field is kept, from what the steps do with it.
#pragma once

#include "plan/plan.hpp"

namespace sphlume {

/// All that any step writes.
Touched all_writes(const Plan& plan);

/// Leaves a field's uniform values only where they last: where no step writes it, and no new particle brings
/// another. Kernels take those as constants.
void settle_uniform_values(Plan& plan);

struct FieldStorage {
  enum class Kind {
    none,     ///< it is uniform over each set, or lives only within one launch
    scratch,  ///< each pass writes it before it reads: it is not sorted, and its buffer is shared
    state,    ///< it is sorted with the particles
  };
  Kind kind = Kind::none;
  /// A field of the model that only the set-up phase uses.
  bool ends_with_set_up = false;
  /// For each family, its value if it is that throughout, and no step looks for it in the buffer.
  std::array<std::optional<Numbers>, family_count> idle;
  /// The families whose slots its buffer holds, if not all.
  std::optional<FamilySpan> home;
  /// Of a scratch field: the first of those that share its buffer.
  int owner = -1;
};

/// By the fields' indices. `written_out` must be whole at the end of every step, and only the spans in
/// `homes` may have buffers of their own.
std::map<int, FieldStorage> plan_storage(const Plan& plan, const std::vector<int>& written_out,
                                         const std::set<FamilySpan>& homes);

/// For each family, the sets that sum over its particles. Nothing if no step does.
std::array<std::optional<SetMask>, family_count> plan_visitors(const Plan& plan);

}  // namespace sphlume
