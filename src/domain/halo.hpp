// The ghosts of a rank: copies of the particles that others own within reach of its region.
#pragma once

#include "domain/exchange.hpp"
#include "variables/sets.hpp"

namespace sphlume {

/// A ghost has only those fields that have been asked for since their owner last wrote them.
class Halo {
 public:
  Halo(Device& device, Variables& variables, const Sets& sets)
      : device_(device), variables_(variables), sets_(sets), exchange_(device, variables) {}

  /// Of this rank's particles that are ghosts elsewhere, and of its own ghosts.
  Route out, in;

  /// Puts new ghosts into the slots from `first` on, with their positions and sets.
  void fill(std::uint32_t first);
  /// Follows the particles into a new order.
  void reorder(const Permutation& order, Permute& permute);

  void outdate(int field, const SetMask& sets);
  /// Brings these up to date, if they are stale. Work that needs no ghost can be queued before `finish`.
  void start(const std::set<FamilyField>& wanted);
  void finish();

  [[nodiscard]] const Traffic& traffic() const { return exchange_.traffic; }

 private:
  Device& device_;
  Variables& variables_;
  const Sets& sets_;
  FieldExchange exchange_;
  std::set<FamilyField> current_;
  bool is_under_way_ = false;
  Buffer inverse_, spare_;
};

/// These fields, on every family.
std::set<FamilyField> on_all_families(const std::vector<int>& fields);

}  // namespace sphlume
