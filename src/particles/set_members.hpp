// The relation from sets to their particles: a list of slots, sorted by set and then by slot.
#pragma once

#include "primitives/sort.hpp"

namespace sphlume {

class SetMembers {
 public:
  explicit SetMembers(Device& device);

  /// Lists the slots [first, end), unless it has since `forget`.
  void update(const Buffer& sets, std::uint32_t set_count, std::uint32_t first, std::uint32_t end);
  void forget() { is_current_ = false; }
  /// Adds the arguments that MEMBER_PARAMETERS in `rows.cl` declares.
  void bind(Kernel& kernel) const;

 private:
  Device& device_;
  std::unique_ptr<Sort> sort_;
  Program program_;
  Buffer keys_, slots_, starts_;
  std::uint32_t first_ = 0;
  bool is_current_ = false;
};

}  // namespace sphlume
