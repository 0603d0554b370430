// The tuned loops over neighbour lists, as OpenCL C. They take the arrays of records, and then
// LIST_PARAMETERS, the cluster at which to `begin`, which a GPU knows from its launch's offset, and on
// several ranks BORDER_PARAMETERS.
#pragma once

#include "launch/kernels.hpp"

namespace sphlume {

/// The work-items in a group of a sweep, and the clusters that it takes.
struct SweepShape {
  std::uint32_t group = 1;
  std::uint32_t clusters = 16;

  static SweepShape on(const Device& device, int records);
};

/// On a GPU a work-item is a particle, and those of a cluster go through its list in step. On a CPU a cluster
/// is in the lanes of a vector, and each neighbour is broadcast to them.
void write_sweep(KernelWriter& out, const RecordLayouts& layouts, int records, const Device& device);

}  // namespace sphlume
