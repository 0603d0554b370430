// The work that a rank's particles make in a step. It is counted and never timed, so that runs repeat.
#pragma once

#include "neighbours/neighbours.hpp"

namespace sphlume {

class Workload {
 public:
  Workload(Device& device, const SearchSpec& spec);

  /// In pairs, for each of so many equal stretches of the slots that have lists. Waits for the device.
  std::vector<std::uint64_t> count(const Neighbours& neighbours, std::uint32_t strata);

 private:
  Device& device_;
  Program program_;
  Buffer sums_;
};

}  // namespace sphlume
