#include "domain/workload.hpp"

#include "core/files.hpp"

namespace sphlume {

Workload::Workload(Device& device, const SearchSpec& spec)
    : device_(device),
      program_(device.build(
          grid_source(spec) + read_resource("kernels/list_format.cl") + read_resource("kernels/workload.cl"),
          case_defines(spec.dims, spec.frame.is_double))) {}

std::vector<std::uint64_t> Workload::count(const Neighbours& neighbours, std::uint32_t strata) {
  // What a particle with no neighbour costs, in pairs: it is still updated, sorted and searched round.
  constexpr std::uint32_t own_work = 64;
  if (strata == 0) return {};
  device_.reserve(sums_, strata * sizeof(std::uint64_t));
  device_.launch_items(
      program_.at("count_work")
          .with(neighbours.cluster_starts(), neighbours.headers(), neighbours.family_clusters().end(),
                static_cast<std::uint32_t>(Neighbours::lanes_for(device_)), own_work, strata, sums_),
      strata);
  return device_.download<std::uint64_t>(sums_, strata);
}

}  // namespace sphlume
