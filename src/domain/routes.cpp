#include "domain/routes.hpp"

#include <bit>

#include "core/files.hpp"

namespace sphlume {

Route Route::answer(const Ranks& ranks) const {
  std::vector<std::uint64_t> counts;
  for (int rank = 0; rank < ranks.size(); ++rank) {
    for (int family = 0; family < family_count; ++family)
      counts.push_back(start(family, rank + 1) - start(family, rank));
  }
  counts = ranks.all_to_all_counts(counts);
  Route arriving;
  for (size_t family = 0; family < family_count; ++family) {
    for (size_t k = family; k < counts.size(); k += family_count)
      arriving.starts.push_back(arriving.count() + counts[k]);
  }
  return arriving;
}

Router::Router(Device& device, const SearchSpec& spec)
    : device_(device),
      program_(device.build(grid_source(spec) + read_resource("kernels/routes.cl"),
                            case_defines(spec.dims, spec.frame.is_double))),
      scan_(device),
      sort_(make_sort("radix", device, Number::u32)),
      permute_(device) {}

void Router::set_regions(const std::vector<Region>& regions) { regions_ = device_.upload(regions); }

void Router::find(const Points& points, const Grid& grid, float reach, std::uint32_t families, Route& route) {
  constexpr size_t index_bytes = sizeof(std::uint32_t);
  const std::uint32_t count = points.starts.end() + points.newborn;
  const auto ranks = static_cast<std::uint32_t>(device_.ranks.size());
  const auto bind = [&](const char* name) -> Kernel& {
    Kernel& kernel = program_.at(name);
    return kernel.with(grid, points.positions, points.sets, count, points.fluids, points.solids, regions_,
                       ranks, static_cast<std::uint32_t>(device_.ranks.rank()), reach, families, offsets_);
  };
  device_.make_room(offsets_, (count + size_t{1}) * index_bytes);
  device_.launch_items(bind("count_routes"), count);
  scan_.to_offsets(offsets_, count);
  const std::uint32_t found = device_.download<std::uint32_t>(offsets_, 1, count).front();

  device_.make_room(keys_, found * index_bytes);
  for (Buffer* indices : {&unsorted_, &perm_, &route.slots}) device_.make_room(*indices, found * index_bytes);
  Kernel& list = bind("list_routes");
  list.add(keys_);
  list.add(unsorted_);
  device_.launch_items(list, count);
  const std::uint32_t groups = family_count * ranks;
  sort_->run(keys_, perm_, found, static_cast<int>(std::bit_width(groups)));
  permute_.gather(unsorted_, {perm_, found}, index_bytes, route.slots);
  device_.make_room(starts_, (groups + 1) * index_bytes);
  device_.launch_items(program_.at("find_starts").with(keys_, found, groups, starts_), groups);
  route.starts = device_.download<std::uint32_t>(starts_, groups + 1);
}

}  // namespace sphlume
