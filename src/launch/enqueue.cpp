// Queues the kernels of a launch.
#include <algorithm>
#include <bit>

#include "launch/launch.hpp"

namespace sphlume {

Kernel Launch::bind(const KernelCall& call, CalcServer& server, const FamilyStarts& starts,
                    std::uint32_t place, bool rehearsal) {
  Kernel kernel = program_->kernel(call.name);
  bind_formula_kernel(kernel, call.given, server, rehearsal ? FamilyStarts{} : starts, partials_,
                      rehearsal ? UINT32_MAX : place, fields_);
  if (&call == &packing_ || &call == &sweep_) {
    for (size_t k = 0; k < records_.size(); ++k) kernel.add(server.particles.records(k, records_[k]));
  }
  return kernel;
}

void Launch::reserve_partials(CalcServer& server, size_t groups) {
  const size_t most = std::max<size_t>(groups, server.device.ranks.size());
  server.device.reserve(partials_, most * trace_.totals.size() * sizeof(double));
}

std::uint32_t Launch::enqueue_sweep(CalcServer& server, bool rehearsal) {
  Device& device = server.device;
  ParticleStore& particles = server.particles;
  const Neighbours& neighbours = particles.neighbours();
  const bool several = device.ranks.are_several();
  const std::uint32_t per_group = shape_.clusters;
  const std::vector<Neighbours::Page> nothing(1);
  const auto& pages = rehearsal || neighbours.pages().empty() ? nothing : neighbours.pages();
  reserve_partials(server, (several ? 2 : 1) * std::bit_ceil(pages.back().end / per_group + 1));
  const std::pair with_work =
      neighbours.family_clusters().span_of([&](int family) { return !trace_.sections[family].empty(); });
  std::uint32_t groups = 0;
  const auto pass = [&](const FamilyStarts& packed, std::uint32_t border) {
    if (!packing_.empty())
      device.launch_items(bind(packing_, server, packed, 0, rehearsal), packed.end() - packed.at.front());
    for (Neighbours::Page page : pages) {
      const std::uint32_t begin = std::clamp(with_work.first / per_group * per_group, page.first, page.end);
      page.end = std::clamp(with_work.second, begin, page.end);
      Kernel sweep = bind(sweep_, server, particles.starts, groups, rehearsal);
      neighbours.bind_lists(sweep, page);
      sweep.add(begin);
      if (several) sweep.add(neighbours.at_border());
      if (several) sweep.add(border);
      if (closes_itself_) sweep.add(std::uint32_t{!rehearsal && page.first == pages.back().first});
      const std::uint32_t more = std::max(1U, (page.end - begin + per_group - 1) / per_group);
      device.launch(sweep, more, shape_.group,
                    device.loops() == Loops::gpu ? (begin - page.first) / per_group : 0);
      groups += more;
    }
  };
  Halo* halo = rehearsal ? nullptr : particles.halo();
  if (halo != nullptr) halo->start(of_ghosts_);
  pass(particles.starts, 0);
  if (halo == nullptr) return groups;
  halo->finish();
  pass(neighbours.ghost_starts(), 1);
  return groups;
}

std::uint32_t Launch::enqueue_loop(CalcServer& server, bool rehearsal) {
  ParticleStore& particles = server.particles;
  if (Halo* halo = rehearsal ? nullptr : particles.halo()) {
    halo->start(of_ghosts_);
    halo->finish();
  }
  const std::uint32_t groups = server.device.groups_for(particles.count());
  reserve_partials(server, groups);
  Kernel loop = bind(loop_, server, particles.starts, 0, rehearsal);
  if (trace_.has_pairs()) particles.neighbours().bind_cells(loop);
  if (closes_itself_) loop.add(std::uint32_t{!rehearsal});
  server.device.launch(loop, groups);
  return groups;
}

std::uint32_t Launch::sum_partials(CalcServer& server, std::uint32_t partials, std::uint32_t groups,
                                   bool rehearsal) {
  server.device.reserve(sums_, partials_.bytes());
  Kernel summing = bind(summing_, server, {}, partials, rehearsal);
  summing.add(sums_);
  server.device.launch(summing, groups);
  std::swap(partials_, sums_);
  return groups;
}

/// Every rank then closes the same numbers in the same way, so their scalars keep the same bits.
void Launch::gather_partials(CalcServer& server, size_t count) {
  Device& device = server.device;
  const size_t bytes =
      count * trace_.totals.size() * (device.info().has_double ? sizeof(double) : sizeof(float));
  device.write(partials_, device.ranks.all_gather_equal(device.download<std::byte>(partials_, bytes)));
}

void Launch::enqueue(CalcServer& server, bool rehearsal) {
  if (tools_.front().table) return enqueue_for_rows(server, rehearsal);
  Device& device = server.device;
  std::uint32_t partials = !sweep_.empty()  ? enqueue_sweep(server, rehearsal)
                           : !loop_.empty() ? enqueue_loop(server, rehearsal)
                                            : 0;
  // One group of a GPU would take longer over many than a launch does.
  constexpr std::uint32_t most_for_one_group = 2048;
  if (!summing_.empty() && partials > most_for_one_group && device.loops() == Loops::gpu)
    partials = sum_partials(server, partials, device.groups_for(partials), rehearsal);
  if (!summing_.empty() && (rehearsal || device.ranks.are_several()))
    partials = sum_partials(server, partials, 1, rehearsal);
  if (!summing_.empty() && !rehearsal && device.ranks.are_several()) {
    gather_partials(server, 1);
    partials = device.ranks.size();
  }
  if (!closing_.empty()) device.launch(bind(closing_, server, {}, partials, rehearsal), 1);
  for (const Store& store : trace_.scalar_stores)
    server.scalars.for_writing(server.variables[store.variable]);
}

void Launch::prepare(CalcServer& server) { enqueue(server, true); }

void Launch::run(CalcServer& server) { enqueue(server, false); }

}  // namespace sphlume
