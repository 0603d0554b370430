// The scalars that live on the device, in one buffer, so that one read brings them all. The cells of tables
// come last, and are read only when one is asked for.
#pragma once

#include "neighbours/neighbours.hpp"
#include "variables/variables.hpp"

namespace sphlume {

/// The head of the block, where kernels report on positions.
struct Status {
  Drift drift;
  /// The complement of the slot of the first particle to be given an impossible value, or 0.
  std::uint32_t non_finite_slot;
  /// The index of the field that was given it, or 0 for a move or a velocity.
  std::uint32_t non_finite_field;
  /// Counts the groups of a kernel whose last one closes its totals. Otherwise 0.
  std::uint32_t groups_done;
};

/// MAX_SPEED in `formulas.cl`.
inline constexpr double max_speed = 1e12;

class ScalarBlock {
 public:
  /// Each is a scalar of one block, and its source in another.
  using Transfers = std::vector<std::pair<const Variable*, const Variable*>>;

  explicit ScalarBlock(Device& device) : device_(device) {}

  /// Gives a scalar its place, with its value at the start. Cells come after all others, and `upload` ends
  /// the placing.
  void place(Variable& scalar);
  /// The rows of the curves go behind all scalars, in numbers of this kind, and then the sampled functions.
  /// Those are never read back.
  void upload(const std::vector<Curve*>& curves = {}, Number real = Number::f32,
              const std::vector<Sampled*>& sampled = {});

  /// For a kernel that may write anywhere in it; to one scalar alone; or to the status alone.
  const Buffer& for_writing();
  const Buffer& for_writing(const Variable& scalar);
  const Buffer& for_reporting();
  void set_status(const Status& status);

  /// These wait for the device if it may have written since the last time.
  Numbers get(const Variable& scalar);
  Status status();
  std::span<const std::byte> bytes_of(const Variable& scalar);
  Bytes copy(size_t begin, size_t end);
  /// These do not wait for this block. All values go to the device together, when a kernel next needs it.
  void set(const Variable& scalar, std::span<const std::byte> value);
  void take(const Transfers& pairs, ScalarBlock& from);

 private:
  /// A stretch of the block that is read as one.
  struct Part {
    size_t begin = 0, end = 0;
    bool is_stale = false;
    std::set<std::uint32_t> stale_offsets;
  };
  Part& part_of(const Variable& scalar) { return scalar.column ? cells_ : head_; }
  bool is_stale(const Variable& scalar);
  void fetch(Part& part);
  const Buffer& send();

  Device& device_;
  std::vector<std::byte> host_ = std::vector<std::byte>(sizeof(Status));
  Buffer buffer_;
  std::optional<Kernel> put_;
  /// The offsets of the bytes that only the host has so far.
  std::vector<std::uint32_t> unsent_;
  Part head_{0, sizeof(Status)}, cells_;
};

}  // namespace sphlume
