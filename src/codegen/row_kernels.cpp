#include "codegen/row_kernels.hpp"

#include <fmt/ranges.h>

namespace sphlume {
namespace {

void write_region(KernelWriter& out) {
  const PositionFrame& frame = out.trace.graph.frame();
  const size_t dims = out.trace.region.size() / 2;
  Emitter emitter = out.emitter();
  std::array<std::array<std::string, 3>, 2> corners{{{"0", "0", "0"}, {"0", "0", "0"}}};
  const Number real = host_type(Kind::real, frame);
  for (size_t k = 0; k < 2 * dims; ++k) {
    const std::string metres = emitter.value(out.trace.region[k]);
    const std::string origin = out.parameter(frame.origin[k % dims], real);
    // The margin covers the rounding of a coordinate that is far from 0.
    corners[k / dims][k % dims] =
        fmt::format("({0} {1} 1e-6f * fabs({0}) - {2}) * {3}", metres, k < dims ? '-' : '+', origin,
                    out.parameter(1 / frame.quantum, real));
  }
  out.line("const Region region = region_of(&grid, (float3)({}), (float3)({}));", fmt::join(corners[0], ", "),
           fmt::join(corners[1], ", "));
}

void open_loop(KernelWriter& out, const RowRelation& relation, int family) {
  const Section& section = out.trace.sections[family];
  if (relation.is_own_sets && !relation.is_plain)
    return out.line("FOR_MEMBERS(k, {0}) {{ const uint i = first_member{0} + members{0}[k];", family);
  if (relation.is_plain) {
    out.line("FOR_SHARE(i, starts.s{}, starts.s{}) {{", family, family + 1);
  } else {
    out.line("FOR_REGION(i, {}) {{", family);
  }
  out.line("if (!{}) continue;",
           relation.is_own_sets ? "is_own(sets[i], row, own_sets)" : out.is_member(section, "i"));
}

}  // namespace

std::string RowRelation::parameters(const Trace& trace) const {
  if (!is_own_sets) return is_plain ? "" : ", CELL_PARAMETERS";
  std::string text = ", __global const uint* own_sets";
  if (is_plain) return text + ", __global const ushort* sets";
  for (int family = 0; family < family_count; ++family) {
    if (!trace.sections[family].empty()) text += fmt::format(", MEMBER_PARAMETERS({})", family);
  }
  return text;
}

void write_row_particles(KernelWriter& out, const RowRelation& relation) {
  out.start_totals();
  out.line("START_ROW;");
  if (!relation.is_own_sets && !relation.is_plain) write_region(out);
  for (int family = 0; family < family_count; ++family) {
    if (out.trace.sections[family].empty()) continue;
    out.line("if (place != REHEARSAL)");
    open_loop(out, relation, family);
    Emitter particle = out.emitter();
    out.finish_particle(particle, out.trace.sections[family]);
    out.line("}}");
  }
  out.save_totals();
}

void write_rows(KernelWriter& out) {
  const std::vector<Op>& sums = out.trace.row.sums;
  out.totals = out.trace.totals_of_rows;
  out.start_totals();
  out.line("FOR_ITEMS(row, 0, place == REHEARSAL ? 0 : row_count) {{");
  for (size_t k = 0; k < sums.size(); ++k) out.line("total s{} = {};", k, KernelWriter::start_of(sums[k]));
  out.line("for (size_t part = 0; part < place; ++part) {{");
  for (size_t k = 0; k < sums.size(); ++k) {
    out.line("s{0} = {1}(s{0}, partials[(part * row_count + row) * {2} + {0}]);", k,
             KernelWriter::total_combiner(sums[k]), sums.size());
  }
  out.line("}}");
  Emitter row = out.emitter();
  out.finish_particle(row, out.trace.row);
  out.line("}}");
  if (out.totals.empty()) return;
  out.reduce_totals();
  out.line("if (get_local_id(0) != 0 || place == REHEARSAL) return;");
  Emitter scalars = out.emitter("t{}");
  out.store(scalars, out.trace.scalar_stores);
}

}  // namespace sphlume
