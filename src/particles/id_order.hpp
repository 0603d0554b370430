// The slots of the particles in the order of their ids, for all or for some sets.
#pragma once

#include "primitives/permute.hpp"
#include "primitives/scan.hpp"
#include "primitives/sort.hpp"

namespace sphlume {

class IdOrder {
 public:
  explicit IdOrder(Device& device);

  /// Waits for the device, unless it has been asked the same since `forget`.
  Permutation of(const SetMask& mask, const Buffer& ids, const Buffer& sets, std::uint32_t count);
  void forget() { known_.clear(); }

 private:
  Device& device_;
  std::unique_ptr<Sort> sort_;
  Scan scan_;
  Program program_;
  Buffer work_;
  std::map<SetMask, Permutation> known_;
};

}  // namespace sphlume
