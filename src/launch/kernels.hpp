// The kernels of a launch, as OpenCL C.
#pragma once

#include "launch/kernel_writer.hpp"

namespace sphlume {

using RecordLayouts = std::array<RecordLayout, family_count>;

/// The clusters that one group of a sweep takes.
int clusters_per_group(const Device& device);

/// A loop over the particles. If the trace has pairs this is the plain twin of the sweeps: each particle
/// searches the cells for itself, and reads its neighbours' fields where they lie. It takes CELL_PARAMETERS.
void write_particle_loop(KernelWriter& out);

/// These take the arrays of records, and the sweeps then LIST_PARAMETERS.
void write_packing(KernelWriter& out, const RecordLayouts& layouts);
/// A work-item for each particle. Those of a cluster walk its list in step, so their loads coincide.
void write_gpu_sweep(KernelWriter& out, const RecordLayouts& layouts);
/// A cluster in the lanes of a vector, with each neighbour broadcast to them.
void write_cpu_sweep(KernelWriter& out, const RecordLayouts& layouts, int lanes);

/// One group, which adds up `place` partial totals and then does what is done to scalars.
void write_closing(KernelWriter& out);

}  // namespace sphlume
