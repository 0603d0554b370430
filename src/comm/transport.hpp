// What the module `mpi` gives the engine: bytes between the processes of a run.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace sphlume {

using Bytes = std::vector<std::byte>;

struct Message {
  int peer = 0;
  Bytes bytes;
};

/// Every wait ends with nothing once another rank has raised the alarm. Buffers are handed over, since a
/// transfer that is abandoned may still touch them.
class Transport {
 public:
  virtual ~Transport() = default;

  /// The name and version of the MPI.
  [[nodiscard]] virtual std::string library() const = 0;
  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int size() const = 0;
  /// The first of the ranks that share this one's memory.
  [[nodiscard]] virtual int node() const = 0;

  /// `wanted` have the sizes of what is to come. One transfer is under way at a time.
  virtual void start(std::vector<Message> sent, std::vector<Message> wanted) = 0;
  virtual std::optional<std::vector<Message>> finish() = 0;
  /// Each rank's block, one after another. All are of one size.
  virtual std::optional<Bytes> gather(Bytes own) = 0;
  /// Gives the k-th of these equal blocks to rank k, and returns those for this one.
  virtual std::optional<Bytes> all_to_all(Bytes blocks) = 0;

  virtual void raise_alarm() = 0;
  /// A `gather` that takes no notice of the alarm.
  virtual Bytes confer(Bytes own) = 0;
  /// All ranks drop the alarm, and whatever was under way.
  virtual void recover() = 0;
};

}  // namespace sphlume
