// The kernels of a launch other than its sweep, as OpenCL C.
#pragma once

#include "codegen/kernel_writer.hpp"

namespace sphlume {

using RecordLayouts = std::array<RecordLayout, family_count>;

/// A loop over the particles. If the trace has pairs this is the plain twin of the sweeps: each particle
/// searches the cells for itself, and reads its neighbours' fields where they lie. It takes CELL_PARAMETERS.
void write_particle_loop(KernelWriter& out);

/// It takes the arrays of records.
void write_packing(KernelWriter& out, const RecordLayouts& layouts);

/// Each group adds up its share of `place` partial totals, into `sums`.
void write_summing(KernelWriter& out);

/// One group, which adds up `place` partial totals and then does what is done to scalars.
void write_closing(KernelWriter& out);
/// Ends a loop or a sweep that takes `uint closes`. If that is set, the last of its groups to finish does the
/// same, which saves a launch.
void write_closing_by_last_group(KernelWriter& out);

}  // namespace sphlume
