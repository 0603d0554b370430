// The tuned loops over neighbour lists, as OpenCL C. They take the arrays of records, and then
// LIST_PARAMETERS, the cluster at which to `begin`, which a GPU knows from its launch's offset, and on
// several ranks BORDER_PARAMETERS.
#pragma once

#include "codegen/kernels.hpp"

namespace sphlume {

struct SweepShape {
  /// The work-items in a group, and the clusters that it takes.
  std::uint32_t group = 1;
  std::uint32_t clusters = 16;
  /// The teams of a GPU that share one cluster's list.
  std::uint32_t shares = 1;
  /// The most records that a neighbour takes in a GPU's tile.
  int records = 0;
  /// For each family, whether those are packed beforehand, or made from its fields on the way.
  std::array<bool, family_count> is_packed{};

  /// `particles` are those of one rank at the start.
  static SweepShape of(const Trace& trace, const RecordLayouts& layouts, const Device& device,
                       size_t particles);
};

/// Fills in `sweep_gpu.cl` or `sweep_cpu.cl`.
void write_sweep(KernelWriter& out, const RecordLayouts& layouts, const SweepShape& shape,
                 const Device& device);

}  // namespace sphlume
