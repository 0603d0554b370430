#include "codegen/kernels.hpp"

#include <fmt/format.h>

namespace sphlume {
namespace {

void open_family_loop(KernelWriter& out, const char* slot, int family) {
  out.line("FOR_ITEMS({}, starts.s{}, starts.s{}) {{", slot, family, family + 1);
}

}  // namespace

void write_particle_loop(KernelWriter& out) {
  out.start_totals();
  for (int family = 0; family < family_count; ++family) {
    const Section& section = out.trace.sections[family];
    if (section.empty()) continue;
    open_family_loop(out, "i", family);
    out.line("if (!{}) continue;", out.is_member(section, "i"));
    Emitter particle = out.emitter();
    out.start_sums(section, 1);
    for (int other = 0; other < family_count; ++other) {
      if (section.pair_terms[other].empty()) continue;
      out.line("for (uint group = {}; group < GROUPS; group += FAMILIES)", other);
      out.line("FOR_COLUMNS(search, &grid, spatial(listed[i]), spatial(listed[i])) {{");
      out.line("const uint2 slots = slots_in_column(&grid, &search, group, column_starts, bins);");
      out.line("for (uint j = slots.x; j < slots.y; ++j) {{");
      Emitter pair = particle.nested();
      out.add_pair_terms(pair, section, other, "1", "j != i");
      out.line("}}}}");
    }
    out.finish_particle(particle, section);
    out.line("}}");
  }
  out.save_totals();
}

void write_packing(KernelWriter& out, const RecordLayouts& layouts) {
  for (int family = 0; family < family_count; ++family) {
    if (layouts[family].words == 0) continue;
    open_family_loop(out, "j", family);
    out.pack(out.emitter(), layouts[family], "records{0}[j - origin{0}]");
    out.line("}}");
  }
}

namespace {

/// Leaves in the first work-item the totals of those rows of `source` that `loop` takes its k through.
void combine_partials(KernelWriter& out, const std::string& loop, const char* source) {
  const std::vector<Op>& totals = out.trace.totals;
  out.line("{} {{", loop);
  for (size_t k = 0; k < totals.size(); ++k) {
    out.line("t{0} = {1}(t{0}, {3}[(size_t)k * {2} + {0}]);", k, KernelWriter::total_combiner(totals[k]),
             totals.size(), source);
  }
  out.line("}}");
  out.reduce_totals();
  out.line("if (get_local_id(0) != 0 || place == REHEARSAL) return;");
}

/// Those that an earlier launch has left, which are `place` in number.
void combine_earlier_partials(KernelWriter& out) {
  out.start_totals();
  combine_partials(out, "FOR_ITEMS(k, 0, place == REHEARSAL ? 0 : place)", "partials");
}

void store_scalars(KernelWriter& out) {
  Emitter scalars = out.emitter("t{}");
  out.store(scalars, out.trace.scalar_stores);
}

}  // namespace

void write_summing(KernelWriter& out) {
  combine_earlier_partials(out);
  const size_t count = out.trace.totals.size();
  for (size_t k = 0; k < count; ++k) out.line("sums[get_group_id(0) * {0} + {1}] = t{1};", count, k);
}

void write_closing(KernelWriter& out) {
  combine_earlier_partials(out);
  store_scalars(out);
}

void write_closing_by_last_group(KernelWriter& out) {
  const std::vector<Op>& totals = out.trace.totals;
  out.line("__local uint verdict;");
  out.line("if (!is_last_group(scalars, closes, &verdict)) return;");
  out.line("{{");
  for (size_t k = 0; k < totals.size(); ++k) out.line("t{} = {};", k, KernelWriter::start_of(totals[k]));
  combine_partials(
      out, fmt::format("for (uint k = get_local_id(0); k < place + get_num_groups(0); k += {})", out.group),
      "((volatile __global total*)partials)");
  store_scalars(out);
  out.line("}}");
}

}  // namespace sphlume
