#include "launch/pair_counter.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "core/files.hpp"
#include "launch/launch.hpp"

namespace sphlume {
namespace {

// A group takes 2^8 particles and 2^14 candidates of each, and a weight is under 2^39 in fixed point, so a
// group's sums fit in 64 bits.
constexpr std::uint32_t particles_per_group = 256;
constexpr std::uint32_t window = 1 << 14;
constexpr int weight_bits = 39;
/// A launch then takes some milliseconds on a GPU of any size.
constexpr std::uint32_t groups_per_compute_unit = 8;

/// Cells of about half the reach, but not much smaller than a particle.
SearchSpec search_for(const PairBins& bins, const CalcServer& server) {
  SearchSpec spec = server.particles.search;
  spec.support = server.plain ? HUGE_VAL : bins.within;
  spec.skin = 0;
  spec.spacing = std::max(spec.spacing / 2, spec.support / 4);
  return spec;
}

/// As many as fit in the 32 KB of local memory that every device has, at three words a bin.
size_t local_copies(size_t bins, const CalcServer& server) {
  constexpr size_t most_local_bins = 2560;
  return server.plain
             ? 0
             : std::bit_floor(std::min({most_local_bins / bins, server.device.group_size(), size_t{32}}));
}

}  // namespace

/// See `pair_histogram.cl`.
struct PairCounter::Tally {
  std::array<std::uint32_t, 2> count;
  float largest;
  float scale;
  std::array<std::uint32_t, 3> sum;

  void choose_scale() {
    if (std::isfinite(largest) && largest > 0)
      scale = std::ldexp(1.0F, std::min(weight_bits - 1 - std::ilogb(largest), 126));
  }

  [[nodiscard]] double total() const {
    if (scale == 0) return largest == 0 ? 0 : NAN;
    const auto upper = static_cast<std::int64_t>(std::uint64_t{sum[2]} << 32 | sum[1]);
    return (0x1p32 * static_cast<double>(upper) + sum[0]) / scale;
  }
};

PairCounter::PairCounter(const PairBins& bins, CalcServer& server)
    : bins_(bins),
      formulas_(bins, server),
      cells_(server.device, search_for(bins, server), 8),
      program_(build_on_formulas(
          fmt::format("#define BINS {}\n#define COPIES {}\n#define WINDOW {}\n#define "
                      "ONE_SET {:d}\n#define WEIGHTED {:d}\n{}{}",
                      bins.count(), local_copies(bins.count(), server), window, bins.on == bins.from,
                      bins.weight.has_value(), formulas_.macros(server, given_),
                      read_resource("kernels/pair_histogram.cl")),
          server)),
      tallies_(server.device.allocate(bins.count() * sizeof(Tally))),
      most_candidates_(server.device.allocate(sizeof(std::uint32_t))) {
  // A launch with no particles makes the driver finish compiling.
  for (const auto& [name, kernel] : program_) server.device.launch(bind(name, {}, {}, server), 1);
}

Kernel& PairCounter::bind(const std::string& kernel_name, const Permutation& order, const Batch& batch,
                          CalcServer& server) {
  Kernel& kernel = program_.at(kernel_name);
  bind_formula_kernel(kernel, given_, server, server.particles.starts, {}, 0, formulas_.fields());
  for (int k = 0; k < formulas_.records(); ++k) kernel.add(server.particles.records(k));
  cells_.bind(kernel, server.variables["r"].buffer);
  kernel.add(order.indices);
  for (const std::uint32_t number : {batch.first, batch.end, batch.window}) kernel.add(number);
  kernel.add(tallies_);
  kernel.add(most_candidates_);
  return kernel;
}

void PairCounter::visit_pairs(const std::string& kernel_name, const Permutation& order, CalcServer& server) {
  Device& device = server.device;
  const std::uint32_t count = cells_.end_of_first();
  const std::uint32_t batch = device.info().compute_units * groups_per_compute_unit * particles_per_group;
  for (std::uint32_t first = 0; first < count; first += batch) {
    const std::uint32_t end = std::min(first + batch, count);
    const auto launch = [&](std::uint32_t from) {
      device.launch(bind(kernel_name, order, {first, end, from}, server),
                    (end - first - 1) / particles_per_group + 1);
    };
    device.zero(most_candidates_, most_candidates_.bytes());
    launch(0);
    const std::uint32_t candidates = device.download<std::uint32_t>(most_candidates_, 1).front();
    for (std::uint32_t from = window; from < candidates; from += window) launch(from);
  }
}

Histogram PairCounter::run(CalcServer& server) {
  Device& device = server.device;
  const Permutation order = cells_.bin(server.particles.for_search(), bins_.on, bins_.from);
  device.launch_items(bind("pack_neighbours", order, {0, order.count, 0}, server), order.count);
  device.zero(tallies_, tallies_.bytes());
  visit_pairs("count_pairs", order, server);
  std::vector<Tally> tallies = device.download<Tally>(tallies_, bins_.count());
  if (bins_.weight) {
    for (Tally& tally : tallies) tally.choose_scale();
    device.write(tallies_, std::as_bytes(std::span(tallies)));
    visit_pairs("sum_weights", order, server);
    tallies = device.download<Tally>(tallies_, bins_.count());
  }
  Histogram histogram;
  for (const Tally& tally : tallies) {
    const std::uint64_t count =
        histogram.counts.emplace_back(std::uint64_t{tally.count[1]} << 32 | tally.count[0]);
    histogram.sums.push_back(bins_.weight ? tally.total() : static_cast<double>(count));
  }
  return histogram;
}

}  // namespace sphlume
