// The kernels of a launch that runs for the rows of a table, as OpenCL C on `rows.cl`.
#pragma once

#include "codegen/kernel_writer.hpp"

namespace sphlume {

/// How the particles of a row are found. The plain twin of both ways looks at every particle.
struct RowRelation {
  bool is_own_sets = false;
  bool is_plain = false;

  /// What a kernel takes for it, each after a comma.
  [[nodiscard]] std::string parameters(const Trace& trace) const;
};

/// Groups go through the particles of their rows, and each leaves partial totals.
void write_row_particles(KernelWriter& out, const RowRelation& relation);

/// A work-item adds up the `place` partial totals of a row, and does what is done to its cells. If that gives
/// totals over the rows, it has to be one group, which then does what is done to scalars.
void write_rows(KernelWriter& out);

}  // namespace sphlume
