// One OpenCL device with its in-order queue: memory, programs, launches and their timing.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "comm/ranks.hpp"
#include "device/choice.hpp"

namespace sphlume {

class Device;

/// Device memory. Copies share it; an empty one is a null pointer to a kernel.
class Buffer {
 public:
  [[nodiscard]] size_t bytes() const { return bytes_; }
  /// Whether they share their memory.
  bool operator==(const Buffer&) const = default;

 private:
  friend class Device;
  friend class Kernel;
  struct Handle;
  std::shared_ptr<Handle> handle_;
  size_t bytes_ = 0;
};

/// A parameter of a kernel, as its source declares it.
struct Parameter {
  std::string name;
  std::string type;  ///< without any `*`
  bool is_pointer = false;
  bool is_const = false;
  bool is_local = false;
};

class Kernel {
 public:
  /// Binds the arguments from the first on.
  template <class... Arguments>
  Kernel& with(const Arguments&... arguments) {
    start_binding();
    (add(arguments), ...);
    return *this;
  }
  /// Binds the next argument.
  void add(const Buffer& buffer);
  /// For a parameter that is declared by ADDRESSABLE in `prelude.cl`.
  void add_addressable(const Buffer& buffer);
  void add_bytes(const void* value, size_t bytes);
  void add_local(size_t bytes) { add_bytes(nullptr, bytes); }
  template <class T>
  requires std::is_trivially_copyable_v<T>
  void add(const T& value) { add_bytes(&value, sizeof value); }

  [[nodiscard]] std::string name() const;
  /// Only for a kernel of `Device::build_inspectable` or `build_foreign`.
  [[nodiscard]] const std::vector<Parameter>& parameters() const;

 private:
  friend class Device;
  struct Handle;
  void start_binding();
  std::shared_ptr<Handle> handle_;
  unsigned next_ = 0;
};

/// The kernels of one source, by name.
using Program = std::map<std::string, Kernel>;

/// A program did not compile. The message is the compiler's log.
class BuildError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// It uses double precision, which the device lacks. The message says so before the log.
class NoDoubleError : public BuildError {
 public:
  NoDoubleError(const std::string& device, const std::string& log)
      : BuildError(device + " has no double precision. Use float, or another --device.\n" + log) {}

  /// The message without the log, for code that the user has not written.
  [[nodiscard]] std::string cause() const {
    const std::string message = what();
    return message.substr(0, message.find('\n'));
  }
};

/// All that a program is compiled from.
struct ProgramSource {
  std::string text;
  std::string options;
  std::vector<std::filesystem::path> include_folders;
  /// Stands for the content of all that it includes.
  size_t fingerprint = 0;
  /// Whether its ADDRESSABLE parameters are addresses.
  bool takes_addresses = false;
};

/// How kernels share out work: wide groups of light work-items, or lone work-items with long loops.
/// Either runs on any device, which lets a CPU test what a GPU will run.
enum class Loops { gpu, cpu };

struct Timing {
  double seconds = 0;
  size_t launches = 0;
};

struct Compiled;

class Device {
 public:
  Device(const DeviceInfo& info, Loops loops, bool profile = false);
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  /// Those that share the case, each on a Device of its own. Set them before it is set up.
  Ranks ranks;

  [[nodiscard]] const DeviceInfo& info() const { return info_; }
  [[nodiscard]] Loops loops() const { return loops_; }
  /// Work-items in a group: GROUP in `prelude.cl`.
  [[nodiscard]] size_t group_size() const { return loops_ == Loops::gpu ? 256 : 1; }
  /// Those that it runs in step: WARP_ITEMS.
  [[nodiscard]] std::uint32_t warp_size() const { return warp_size_; }
  /// Those in a group where warps go their own ways: WARP_GROUP. Only NVIDIA's can do that in one group.
  [[nodiscard]] std::uint32_t warp_group_size() const;
  /// Whether one group of a launch can read what others have written before a fence. OpenCL 1.2 does not
  /// promise that.
  [[nodiscard]] bool has_coherent_groups() const { return is_nvidia_or_stands_in(); }
  /// NVIDIA's driver spends 0.4 µs of a launch on each buffer among its arguments, which is most of a small
  /// case's step. So if that is `wanted`, programs that are built from now on take addresses, where they can.
  void pass_addresses(bool wanted) { wants_addresses_ = wanted; }
  /// A driver that is short of memory may move a buffer. So this ends for good once much of it is in use, and
  /// programs that took addresses are then compiled again.
  [[nodiscard]] bool has_addresses() const;
  std::uint64_t address_of(const Buffer& buffer);
  /// The groups that a FOR_ITEMS loop over so many items should get. It depends on nothing else, so
  /// sums come out the same every time.
  [[nodiscard]] size_t groups_for(size_t items) const;

  Buffer allocate(size_t bytes);
  /// Makes `buffer` at least this large. Its content is lost if it has to grow, and a small one then gets
  /// room to grow further.
  void reserve(Buffer& buffer, size_t bytes);
  /// The same with some to spare, for a size that keeps changing.
  void make_room(Buffer& buffer, size_t bytes);
  [[nodiscard]] size_t peak_bytes() const;

  void write(const Buffer& to, std::span<const std::byte> from, size_t offset = 0);
  /// Waits for everything queued before it.
  void read(const Buffer& from, std::span<std::byte> to, size_t offset = 0);
  void zero(const Buffer& buffer, size_t bytes);
  /// Writes one value of a variable `count` times, from `offset` on. Only a 3D matrix waits for the device.
  void fill(const Buffer& buffer, std::span<const std::byte> value, size_t count, size_t offset = 0);
  void copy(const Buffer& from, const Buffer& to, size_t bytes, size_t from_offset = 0, size_t to_offset = 0);

  /// Rows of `pitch` bytes in a buffer, from the `first` on.
  struct Rows {
    Buffer buffer;
    size_t first, pitch;
  };
  /// Copies of each row as much as the narrower has.
  void copy_rows(const Rows& from, const Rows& to, size_t count);

  template <class T>
  Buffer upload(const std::vector<T>& values) {
    Buffer buffer = allocate(values.size() * sizeof(T));
    write(buffer, std::as_bytes(std::span(values)));
    return buffer;
  }
  template <class T>
  std::vector<T> download(const Buffer& buffer, size_t count, size_t first = 0) {
    std::vector<T> values(count);
    read(buffer, std::as_writable_bytes(std::span(values)), first * sizeof(T));
    return values;
  }

  /// Compiles `prelude.cl` and `source`, through the cache. `defines` are "NAME=VALUE".
  Program build(const std::string& source, const std::vector<std::string>& defines = {});
  /// The same, for a source with ADDRESSABLE parameters.
  Program build_addressable(const std::string& source);
  /// The same, for a source that is made from a case's formulas, and may well be new. Its `kernels` follow,
  /// by their names. Each needs only the source, so one that an earlier case had need not be compiled again.
  Program build_generated(const std::string& source, const std::map<std::string, std::string>& kernels,
                          const std::vector<std::string>& defines);
  /// The same, with the parameters of its kernels.
  Program build_inspectable(const std::string& source, const std::vector<std::string>& defines);

  /// The same for OpenCL C that was written for another engine, and gets nothing put before it.
  Program build_foreign(const ProgramSource& source);
  /// The most work-items that a group of this kernel can have; 0 if it wants too much local memory.
  [[nodiscard]] size_t largest_group(const Kernel& kernel) const;

  /// Global ids start as if `skipped` groups came first.
  void launch(const Kernel& kernel, size_t groups, size_t size, size_t skipped = 0);
  void launch(const Kernel& kernel, size_t groups) { launch(kernel, groups, group_size()); }
  void launch_items(const Kernel& kernel, size_t items) { launch(kernel, groups_for(items)); }
  /// Exactly `count` work-items, for a kernel that may not check its index.
  void launch_exactly(const Kernel& kernel, size_t count);
  /// Has the device start on what is queued.
  void flush();
  void finish();

  /// When profiling, what is queued from now on counts under this label. Returns the one before.
  std::string charge_to(const std::string& label);
  /// Device time by label, in order of first use. Resets the count.
  std::vector<std::pair<std::string, Timing>> take_timings();

 private:
  friend class Kernel;
  struct State;
  [[nodiscard]] bool is_nvidia_or_stands_in() const;
  [[nodiscard]] ProgramSource addressable_source(const std::string& source,
                                                 const std::vector<std::string>& defines) const;
  [[nodiscard]] ProgramSource whole_source(const std::string& source,
                                           const std::vector<std::string>& defines) const;
  Program program_from(ProgramSource source, bool is_kept);
  /// Whether the driver hands out a compiled program at little cost, so that caching it is worth while.
  [[nodiscard]] bool has_cheap_binaries() const;
  static Program kernels_of(const Compiled& compiled);

  DeviceInfo info_;
  Loops loops_;
  std::uint32_t warp_size_ = 32;
  bool wants_addresses_ = false;
  std::unique_ptr<State> state_;
};

}  // namespace sphlume
