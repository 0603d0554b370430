#include "neighbours/neighbours.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/files.hpp"

namespace sphlume {
namespace {

constexpr size_t word = sizeof(std::uint32_t);
/// The CPU's list builder writes this far past the end of a list.
constexpr std::uint32_t list_slack = 16;
/// ROUND and sizeof(ListHeader) in `list_format.cl`.
constexpr size_t round_bytes = 8, header_bytes = 16;

/// The rounds that a sweep may read past the end of a list, for which a page has room. Those are the longest
/// list's and a few more, each of which may have the reader skip eight blocks.
size_t page_slack(size_t longest) { return (longest + 128) * (1 + word) / round_bytes; }

/// Room for a little more than is needed now, so that buffers seldom grow.
size_t with_headroom(size_t count) {
  return count + std::max(count / 32, std::min<size_t>(count / 2, 1 << 18));
}

/// The local memory that a list takes while it is being made.
size_t draft_bytes(size_t entries) { return entries + entries / 2; }
/// The room of a draft is a multiple of so many entries, which keeps the next one aligned.
constexpr size_t draft_grain = 16;

/// The entries that one group's local memory holds, beside what else is there.
size_t most_drafted(const Device& device) { return (device.info().local_memory - 2048) * 2 / 3; }

/// For each set, the families that it needs no neighbours of, as bits.
std::vector<std::uint8_t> idleness_of(const SearchSpec& spec) {
  std::vector<std::uint8_t> bits(max_sets);
  for (int family = 0; family < family_count; ++family) {
    for (const auto& [begin, end] : spec.idle[family].ranges()) {
      for (size_t set = begin; set < end; ++set) bits[set] |= 1U << family;
    }
  }
  return bits;
}

}  // namespace

/// Let a difference of two moves have parts of the sizes a >= b >= c. The spreads of the moves along an axis,
/// a face's diagonal and a cube's then bound a, a + b and a + b + c, and a vector is longest when it uses
/// them up.
double Drift::closing() const {
  const auto spread = [&](int direction) {
    return 1.0 * ahead[std::abs(direction)] + back[std::abs(direction)];
  };
  double most = 0;
  std::array axes{1, 3, 9};
  do {
    for (const int face : {axes[0] + axes[1], axes[0] - axes[1]}) {
      for (const int cube : {face + axes[2], face - axes[2]}) {
        const double one = std::min({spread(axes[0]), spread(face), spread(cube)});
        const double two = std::min({2 * one, spread(face), spread(cube)});
        const double three = std::min(1.5 * two, spread(cube));
        most = std::max(most, std::hypot(one, two - one, three - two));
      }
    }
  } while (std::next_permutation(axes.begin(), axes.end()));
  return std::min(most, 2 * std::sqrt(longest_square()));
}

void Drift::include(const Drift& other) {
  for (size_t k = 0; k < ahead.size(); ++k) {
    ahead[k] = std::max(ahead[k], other.ahead[k]);
    back[k] = std::max(back[k], other.back[k]);
  }
}

int Neighbours::lanes_for(const Device& device) {
  return device.loops() == Loops::cpu && device.info().vector_width >= 16 ? 16 : 8;
}

double Neighbours::bytes_per_particle(const Device& device, const SearchSpec& spec) {
  // Bins, and the order.
  constexpr double sorting = 2 * word;
  const double lanes = lanes_for(device);
  // A list covers a ball round the cluster. Few have more skin than this.
  const double radius = (spec.support + std::min(spec.skin, 0.15 * spec.support)) / spec.spacing +
                        0.65 * (std::pow(lanes, 1.0 / spec.dims) - 1);
  const double list = std::numbers::pi * (spec.dims == 2 ? 1 : 4.0 / 3) * std::pow(radius, spec.dims);
  // With its share of the blocks.
  constexpr double entry_bytes = 1.35;
  return sorting + static_cast<double>(Type{spec.frame.number(), TensorRank::vector, spec.dims}.bytes()) +
         (entry_bytes * list + header_bytes + word) / lanes;
}

Neighbours::Neighbours(Device& device, const SearchSpec& spec)
    : device_(device),
      cells_(device, spec, lanes_for(device)),
      spec_(spec),
      skin_(spec.skin / spec.frame.quantum),
      position_bytes_(Type{spec.frame.number(), TensorRank::vector, spec.dims}.bytes()),
      program_(device.build(fmt::format("#define LANES {}\n#define HAS_IDLE_SETS {:d}\n", lanes_for(device),
                                        !std::ranges::all_of(spec.idle, &SetMask::empty)) +
                                grid_source(spec) + read_resource("kernels/patches.cl") +
                                read_resource("kernels/neighbours.cl") +
                                read_resource("kernels/list_format.cl") + read_resource("kernels/lists.cl"),
                            case_defines(spec.dims, spec.frame.is_double))),
      patches_(device, spec, cells_.grid(), program_),
      scan_(device),
      counts_(device.allocate(std::max(3 * sizeof(FamilyStarts), sizeof(Drift)))),
      idleness_(device.upload(idleness_of(spec))) {}

void Neighbours::queue_measurement(const Points& particles, const Buffer& drift, bool has_boxes,
                                   bool is_by_now) {
  Kernel& kernel = program_.at("measure_drift");
  kernel.with(cells_.grid(), particles.positions, listed_positions_, particles.sets, particles.starts, drift,
              std::uint32_t{is_by_now});
  patches_.bind_boxes(kernel, has_boxes);
  device_.launch_items(kernel, particles.starts.end() / 4);
}

void Neighbours::measure(const Points& particles, const Buffer& drift) {
  queue_measurement(particles, drift, patches_.are_in_use(), false);
  if (patches_.are_in_use()) patches_.check(cells_.grid(), drift);
}

bool Neighbours::still_complete(const Drift& drift) const {
  return !drift.has_leavers() && !drift.has_outrun_a_patch() && drift.closing() <= skin_;
}

void Neighbours::fit_skin(const Points& particles, const Drift& drift, size_t steps, std::uint32_t count) {
  // Lists that serve n steps need a skin s of n - 1 paces, which lengthens each sweep by some 2.5 s, or by
  // half of that with patches. Making them costs as much as sweeps with so many operations for each pair. On
  // a GPU the launches count too.
  const double rebuild_operations = device_.loops() == Loops::gpu ? 130 + 1e7 / std::max(count, 1U) : 100;
  const double rebuild_in_sweeps = rebuild_operations / std::max(spec_.pair_operations, 20.0);
  const double pace =
      std::max(drift.closing() * spec_.frame.quantum / spec_.support / static_cast<double>(steps), 1e-6);
  // No flow is so fast. Some particles have been put elsewhere, and the skin that served before will again.
  constexpr double leap = 0.2;
  if (pace > leap) return patches_.set_skin(skin_);
  const auto best_skin = [&](double lengthening) {
    const double cheapest_steps =
        std::max(std::round(std::sqrt(rebuild_in_sweeps / (lengthening * pace))), 1.0);
    return std::min(std::max((cheapest_steps - 0.85) * pace, 0.01) * spec_.support, spec_.skin);
  };
  // Of a thin skin, patches would save less than they cost.
  const bool has_patches = patches_.exist() && drift.closing() > 0 && best_skin(2.5) > 0.04 * spec_.support;
  set_skin(best_skin(has_patches ? 1.25 : 2.5));
  if (!has_patches) return;
  // The drift is known already, so it goes where it does no harm.
  queue_measurement(particles, counts_, true, true);
  patches_.fit(cells_.grid(), drift.closing());
}

void Neighbours::set_skin(double skin) {
  skin_ = skin / spec_.frame.quantum;
  patches_.set_skin(skin_);
  cells_.set_reach(Grid::reach_of(spec_, skin, cells_.grid().width));
}

Numbers Neighbours::signature() const {
  const Grid& grid = cells_.grid();
  const PositionFrame& frame = spec_.frame;
  Numbers all{1.0 * lanes_for(device_), spec_.support, spec_.skin, frame.quantum,
              1.0 * grid.width,         1.0 * grid.bin};
  all.insert(all.end(), frame.origin.begin(), frame.origin.end());
  for (const auto& each : {grid.low, grid.high, grid.keep_low, grid.keep_high, frame.period})
    all.insert(all.end(), each.begin(), each.end());
  if (spec_.has_ghosts) all.push_back(device_.ranks.size());
  return all;
}

void Neighbours::make_lists(const Points& sorted, std::uint32_t count) {
  device_.copy(sorted.positions, listed_positions_, count * position_bytes_);
  if (spec_.has_ghosts) device_.make_room(at_border_, family_clusters_.end());
  do {
    lay_out_pages();
    queue_lists(sorted);
  } while (!check_room());
}

Neighbours::Binned Neighbours::bin(const Points& particles, const Buffer& spare) {
  const std::uint32_t count = particles.starts.end() + particles.newborn + particles.ghosts;
  device_.reserve(listed_positions_, (count + size_t{1}) * position_bytes_);
  std::array scratch{spare, listed_positions_};
  const Permutation order = cells_.bin(particles, scratch);
  const auto& [ranks, heads] = scratch;
  scan_.to_offsets(ranks, count);
  device_.launch_items(program_.at("collect_clusters")
                           .with(cells_.grid(), ranks, count, cells_.column_starts(), heads, counts_),
                       count);
  const auto counts = device_.download<FamilyStarts>(counts_, 3);
  family_clusters_ = counts[1];
  ghost_starts_ = counts[2];
  const size_t clusters = family_clusters_.end();
  if (cluster_starts_.bytes() < (clusters + 1) * word) {
    device_.reserve(cluster_starts_, (with_headroom(clusters) + 1) * word);
    device_.reserve(headers_, with_headroom(clusters) * header_bytes);
  }
  device_.copy(heads, cluster_starts_, (clusters + 1) * word);
  return {order, counts[0]};
}

void Neighbours::lay_out_pages() {
  const size_t clusters = family_clusters_.end();
  // Pages end on whole groups of a sweep, so that how they fall changes no sum.
  constexpr size_t grain = 256;
  // Even the longest list takes less than this, with its blocks. Rounds are counted in 32 bits.
  const size_t list_bytes = size_t{2} * longest_;
  const size_t page_bytes = std::min<size_t>(device_.info().largest_buffer, size_t{INT32_MAX} * round_bytes);
  const size_t per_page = std::max(grain, page_bytes / list_bytes / grain * grain);
  pages_.resize((clusters + per_page - 1) / per_page);
  for (size_t k = 0; k < pages_.size(); ++k) {
    pages_[k].first = k * per_page;
    pages_[k].end = std::min(clusters, (k + 1) * per_page);
  }
}

void Neighbours::queue_lists(const Points& sorted) {
  device_.reserve(counts_, (pages_.size() + 1) * word);
  device_.zero(counts_, (pages_.size() + 1) * word);
  const bool gpu = device_.loops() == Loops::gpu;
  const std::uint32_t drafts =
      gpu ? std::min<size_t>(device_.warp_group_size() / lanes_for(device_), most_drafted(device_) / longest_)
          : 1;
  const size_t slack = page_slack(longest_);
  const std::uint32_t clusters_per_group = gpu ? drafts : 32;
  for (std::uint32_t k = 0; k < pages_.size(); ++k) {
    const Page& page = pages_[k];
    Kernel& kernel = program_.at("make_lists");
    kernel.with(cells_.grid(), sorted.positions, sorted.sets, idleness_, cells_.bins(),
                cells_.column_starts(), cluster_starts_, family_clusters_, page.first, page.end, k,
                static_cast<std::uint32_t>(std::max(page.lists.bytes() / round_bytes, slack) - slack),
                page.lists, headers_, counts_, at_border_, longest_, drafts);
    patches_.bind_shares(kernel);
    kernel.add_local(drafts * draft_bytes(longest_));
    device_.launch(kernel, (page.end - page.first + clusters_per_group - 1) / clusters_per_group,
                   device_.warp_group_size());
  }
}

bool Neighbours::check_room() {
  const auto counts = device_.download<std::uint32_t>(counts_, pages_.size() + 1);
  if (const size_t needed = counts[0] + list_slack; needed > longest_) {
    // No flow has this many neighbours; particles that have all fallen on one point do.
    const size_t most = std::min<size_t>(most_drafted(device_), UINT16_MAX) / draft_grain * draft_grain;
    if (needed > most) {
      throw RunError(fmt::format(
          "a particle has some {} neighbours. Particles have collapsed onto one place, or the kernel's "
          "support is many times the spacing. This device takes {}.",
          counts[0], most - list_slack));
    }
    longest_ = std::min((needed + needed / 8 + draft_grain) / draft_grain * draft_grain, most);
    return false;
  }
  bool had_room = true;
  for (size_t k = 0; k < pages_.size(); ++k) {
    const size_t rounds = 1 + counts[k + 1] + page_slack(longest_);
    if (rounds * round_bytes <= pages_[k].lists.bytes()) continue;
    device_.reserve(pages_[k].lists, with_headroom(rounds) * round_bytes);
    had_room = false;
  }
  return had_room;
}

void Neighbours::bind_lists(Kernel& kernel, const Page& page) const {
  kernel.add(cluster_starts_);
  kernel.add(family_clusters_);
  kernel.add(headers_);
  kernel.add(page.lists);
  kernel.add(page.first);
  kernel.add(page.end);
}

}  // namespace sphlume
