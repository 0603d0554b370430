// Generates and queues the kernels of a launch that runs for the rows of a table.
#include <algorithm>

#include "launch/launch.hpp"

namespace sphlume {
namespace {

/// As `own_sets` in `rows.cl`.
std::vector<std::uint32_t> list_ranges(const std::vector<SetMask>& masks) {
  std::vector<std::uint32_t> list(masks.size() + 1, masks.size() + 1);
  for (size_t row = 0; row < masks.size(); ++row) {
    for (const auto& [begin, end] : masks[row].ranges())
      list.insert(list.end(), {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)});
    list[row + 1] = list.size();
  }
  return list;
}

std::uint64_t most_particles(const std::vector<SetMask>& masks, const Sets& sets) {
  std::uint64_t most = 0;
  for (const SetMask& mask : masks) {
    std::uint64_t count = 0;
    for (const auto& [begin, end] : mask.ranges()) {
      for (size_t set = begin; set < end; ++set) count += sets.all()[set].initial_count;
    }
    most = std::max(most, count);
  }
  return most;
}

}  // namespace

void Launch::generate_for_rows(size_t table, CalcServer& server) {
  const std::vector<SetMask> masks = sets_of_rows(server.variables.tables[table], server.particles.sets);
  rows_.count = masks.size();
  rows_.relation = {tools_.front().is_on_own_sets, server.plain};
  const auto write = [&](const std::string& parameters, const std::function<void(KernelWriter&)>& body) {
    return write_kernel(server, ", ROW_PARAMETERS" + parameters, [&](KernelWriter& out) {
      out.set_table(table);
      body(out);
    });
  };
  if (!std::ranges::all_of(trace_.sections, &Section::empty)) {
    loop_ = write(rows_.relation.parameters(trace_),
                  [&](KernelWriter& out) { write_row_particles(out, rows_.relation); });
    if (rows_.relation.is_own_sets) rows_.own_sets = server.device.upload(list_ranges(masks));
    // Enough groups to fill the device, and few enough for one work-item to add up a row's.
    const bool gpu = server.device.loops() == Loops::gpu;
    const std::uint64_t wanted = rows_.relation.is_own_sets
                                     ? most_particles(masks, server.particles.sets) / 1024 + 1
                                 : gpu ? 4
                                       : 1;
    rows_.parts = std::min({wanted, std::uint64_t{64}, std::uint64_t{8192} / rows_.count + 1});
  }
  if (!trace_.row.empty()) closing_ = write("", write_rows);
}

void Launch::bind_relation(Kernel& kernel, CalcServer& server) const {
  ParticleStore& particles = server.particles;
  const auto [is_own_sets, is_plain] = rows_.relation;
  if (!is_own_sets && !is_plain) particles.neighbours().bind_cells(kernel);
  if (!is_own_sets) return;
  kernel.add(rows_.own_sets);
  if (is_plain) return kernel.add(server.variables["particle.set"].buffer);
  for (int family = 0; family < family_count; ++family) {
    if (!trace_.sections[family].empty()) particles.members(families[family]).bind(kernel);
  }
}

void Launch::enqueue_for_rows(CalcServer& server, bool rehearsal) {
  Device& device = server.device;
  const auto bind_rows = [&](const KernelCall& call, std::uint32_t place) {
    Kernel kernel = bind(call, server, server.particles.starts, place, rehearsal);
    kernel.add(call.given.rows);
    kernel.add(rows_.count);
    return kernel;
  };
  std::uint32_t parts = rows_.parts;
  if (!loop_.empty()) {
    const size_t groups = size_t{parts} * rows_.count;
    reserve_partials(server, groups * device.ranks.size());
    Kernel loop = bind_rows(loop_, 0);
    bind_relation(loop, server);
    device.launch(loop, groups);
    if (!trace_.totals.empty() && !rehearsal && device.ranks.are_several()) {
      gather_partials(server, groups);
      parts *= device.ranks.size();
    }
  }
  if (closing_.empty()) return;
  device.launch(bind_rows(closing_, parts),
                trace_.totals_of_rows.empty() ? device.groups_for(rows_.count) : 1);
  server.scalars.for_writing();
}

}  // namespace sphlume
