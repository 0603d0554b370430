// The tuned loops over neighbour lists, as OpenCL C. They take the arrays of records, and then
// LIST_PARAMETERS, the cluster at which to `begin`, which a GPU knows from its launch's offset, and on
// several ranks BORDER_PARAMETERS.
#pragma once

#include "codegen/kernels.hpp"

namespace sphlume {

/// The work-items in a group of a sweep, and the clusters that it takes.
struct SweepShape {
  std::uint32_t group = 1;
  std::uint32_t clusters = 16;

  static SweepShape on(const Device& device, int records);
};

/// Whether a sweep had better load its neighbours' fields itself, than have all particles packed into records
/// first: if it is only for bodies or some of the solids, and writes nothing that it reads of neighbours.
bool needs_no_records(const Trace& trace);

/// Fills in `sweep_gpu.cl` or `sweep_cpu.cl`.
void write_sweep(KernelWriter& out, const RecordLayouts& layouts, int records, const Device& device);

}  // namespace sphlume
