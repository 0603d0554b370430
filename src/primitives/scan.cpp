#include "primitives/scan.hpp"

#include "core/files.hpp"

namespace sphlume {

Scan::Scan(Device& device) : device_(device), program_(device.build(read_resource("kernels/scan.cl"))) {}

void Scan::run(const Buffer& values, std::uint32_t count) {
  const size_t groups = device_.groups_for(count / 4);
  device_.reserve(sums_, groups * sizeof(std::uint32_t));
  if (groups > 1) device_.launch(program_.at("sum_stretches").with(values, count, sums_), groups);
  device_.launch(program_.at("scan_stretches").with(values, count, sums_, values), groups);
}

}  // namespace sphlume
