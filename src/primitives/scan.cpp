#include "primitives/scan.hpp"

namespace sphlume {

Scan::Scan(Device& device, const Combination& how)
    : device_(device),
      item_bytes_(how.type.bytes()),
      program_(how.build(device, "kernels/scan.cl")),
      null_(device.upload(pack(how.null, how.type))) {}

void Scan::run(const Buffer& in, std::uint32_t count, Form form, const Buffer& out) {
  const size_t groups = device_.groups_for(count / 8);
  device_.reserve(sums_, groups * item_bytes_);
  if (groups > 1) device_.launch(program_.at("sum_stretches").with(in, count, null_, sums_), groups);
  device_.launch(program_.at("scan_stretches")
                     .with(in, count, null_, sums_, std::uint32_t{form == Form::inclusive},
                           std::uint32_t{form == Form::with_total}, out),
                 groups);
}

}  // namespace sphlume
