#include "geometry/cell_patches.hpp"

#include <map>
#include <utility>

#include "core/parallel.hpp"

namespace sphlume {
namespace {

/// Sums of small patches, weighted by area, for each cell and for the axis that they face.
class PatchSums {
 public:
  explicit PatchSums(const Lattice& lattice) : lattice_(lattice), groups_(lattice.size() / group_size + 1) {}

  /// Each group of cells goes to one thread, so a sum is in the order of the patches.
  void add(const std::vector<Patch>& patches) {
    const size_t threads = std::min(thread_count(), patches.size() / group_size + 1);
    std::vector<size_t> numbers(patches.size());
    std::vector<std::uint32_t> owners(patches.size());
    share_out(patches.size(), [&](size_t begin, size_t end) {
      for (size_t k = begin; k < end; ++k) {
        numbers[k] = lattice_.number(lattice_.cell_of(patches[k].centre));
        owners[k] = numbers[k] / group_size % threads;
      }
    });
    parallel_for(threads, [&](size_t thread) {
      for (size_t k = 0; k < patches.size(); ++k) {
        if (owners[k] == thread) add(patches[k], numbers[k]);
      }
    });
  }

  /// The mean of each sum that lies within the periods, in the world's axes. It uses the sums up.
  PatchesByCell take_means(const Pose& pose, const Periods& periods) {
    const auto means_of = [&](size_t begin, size_t end) {
      PatchesByCell means;
      for (size_t group = begin; group < end; ++group) {
        for (const auto& [key, sum] : std::exchange(groups_[group], {})) {
          const Patch mean{pose.to_world(scaled(sum.centre, 1 / sum.area)), pose.turn(unit(sum.normal)),
                           sum.area};
          if (periods.wrap(mean.centre) == mean.centre) means.push_back({key.first, mean});
        }
      }
      return means;
    };
    return concatenate(map_blocks(groups_.size(), means_of, 16));
  }

 private:
  static constexpr size_t group_size = 1024;

  void add(const Patch& patch, size_t number) {
    const int facing =
        std::ranges::max(std::array{0, 1, 2}, {}, [&](int axis) { return std::abs(patch.normal[axis]); });
    Patch& sum = groups_[number / group_size][{number, facing}];
    sum = {along(sum.centre, patch.centre, patch.area),
           along(sum.normal, patch.normal, std::copysign(patch.area, patch.normal[facing])),
           sum.area + patch.area};
  }

  const Lattice& lattice_;
  std::vector<std::map<std::pair<size_t, int>, Patch>> groups_;
};

}  // namespace

PatchesByCell patches_by_cell(const Shape& shape, const Surface& surface, const Periods& periods,
                              double size) {
  if (!surface) return {};
  constexpr size_t batch_size = 1 << 18;
  PatchSums sums(shape.lattice);
  std::vector<Patch> batch;
  surface(size / 2, [&](const Patch& patch) {
    batch.push_back(patch);
    if (batch.size() < batch_size) return;
    sums.add(batch);
    batch.clear();
  });
  sums.add(batch);
  return sums.take_means(shape.pose, periods);
}

}  // namespace sphlume
