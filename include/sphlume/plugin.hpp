// All that a plug-in needs. It links against nothing: see docs/extending.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace sphlume::plugin {

/// Rises when a plug-in has to be compiled again. Its source keeps working.
inline constexpr int interface_version = 2;

enum class Number { u8, i32, u32, i64, u64, f32, f64, u16 };

template <class T>
constexpr Number number_of() {
  static_assert(std::is_arithmetic_v<T> && (sizeof(T) >= 4 || std::is_unsigned_v<T>)&&sizeof(T) <= 8);
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? Number::f32 : Number::f64;
  if (std::is_signed_v<T>) return sizeof(T) == 4 ? Number::i32 : Number::i64;
  return sizeof(T) == 1   ? Number::u8
         : sizeof(T) == 2 ? Number::u16
         : sizeof(T) == 4 ? Number::u32
                          : Number::u64;
}

/// What `Setup` throws for a mistake in the case. Its message has the file and the line.
struct [[gnu::visibility("default")]] CaseError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// What `Simulation` throws for a variable that the tool has not said that it reads, or writes.
struct [[gnu::visibility("default")]] UndeclaredError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct VariableInfo {
  enum class Extent { scalar, field, array };

  std::string name;
  Extent extent = Extent::scalar;
  /// As it is read and written here. That is double for `r`, and for `t`.
  Number number = Number::f32;
  /// Of one value: {} for a number, {dims} for a vector and {dims, dims} for a matrix.
  std::vector<size_t> shape;
  bool writable = false;
  bool is_cases_own = false;  ///< neither built in nor of a preset
};

/// OpenCL C whose parameters are bound to the variables of their names, as in a `kernel` tool.
class Kernel {
 public:
  virtual ~Kernel() = default;
  /// Queues it, with a work-item for each particle unless `threads` is given.
  virtual void launch(std::optional<size_t> threads) = 0;
};

/// The running case. `sets` is a list as in `on`; if empty, it is all. It applies to fields alone.
class Simulation {
 public:
  virtual ~Simulation() = default;

  [[nodiscard]] virtual VariableInfo describe(const std::string& name) const = 0;
  [[nodiscard]] virtual std::vector<std::string> set_names() const = 0;
  virtual size_t count(const std::string& sets) = 0;
  /// The numbers of each value, with no padding, and a field's values in id order. Waits for the device.
  virtual std::vector<std::byte> read_bytes(const std::string& name, const std::string& sets) = 0;
  virtual void write_bytes(const std::string& name, const std::string& sets,
                           std::span<const std::byte> values) = 0;
  /// The same for a stretch of a plain array.
  virtual std::vector<std::byte> read_part(const std::string& name, size_t first, size_t count) = 0;
  virtual void write_part(const std::string& name, size_t first, std::span<const std::byte> values) = 0;
  /// A line for the log, of a level from 0 (which the console leaves out) to 3 (an error).
  virtual void log(int level, const std::string& line) = 0;
  /// The elements of a field or an array, or 1.
  virtual size_t length(const std::string& name, const std::string& sets) = 0;
  /// Ends the run after this step, as finished.
  virtual void stop() = 0;
  /// The output folder. A check has none.
  [[nodiscard]] virtual std::optional<std::filesystem::path> folder() const = 0;
  /// For a tool with ranks="each", which sees one rank's particles: that rank, their number, and what each of
  /// them passes to this call. Any other tool sees the whole case, as the only rank.
  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int ranks() const = 0;
  virtual std::vector<std::string> gather(const std::string& own) = 0;

  template <class T>
  std::vector<T> read(const std::string& name, const std::string& sets = "") {
    require<T>(name);
    const std::vector<std::byte> bytes = read_bytes(name, sets);
    std::vector<T> values(bytes.size() / sizeof(T));
    if (!bytes.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
    return values;
  }

  template <class T>
  void write(const std::string& name, const std::vector<T>& values, const std::string& sets = "") {
    require<T>(name);
    write_bytes(name, sets, std::as_bytes(std::span(values)));
  }

 private:
  template <class T>
  void require(const std::string& name) const {
    if (describe(name).number != number_of<T>())
      throw std::runtime_error("'" + name + "' holds another type of number.");
  }
};

/// A tool's element, and the case round it. It is valid only while the tool is being made.
class Setup {
 public:
  virtual ~Setup() = default;

  [[nodiscard]] virtual std::optional<std::string> attribute(const std::string& name) const = 0;
  /// An attribute that is a formula of scalars, as they are at the start.
  virtual double number(const std::string& attribute) = 0;
  /// An attribute that names a file to read.
  [[nodiscard]] virtual std::filesystem::path path(const std::string& attribute) const = 0;
  /// What stands between the tags.
  [[nodiscard]] virtual std::string text() const = 0;
  [[nodiscard]] virtual std::vector<VariableInfo> variables() const = 0;

  /// The engine keeps only what some tool uses, so a tool has to say what it will read and write.
  virtual VariableInfo reads(const std::string& name) = 0;
  virtual VariableInfo writes(const std::string& name) = 0;
  /// The source has one kernel, and says itself what it uses. The result lives as long as the tool.
  virtual Kernel& kernel(const std::string& source) = 0;
};

/// A tool's share of a checkpoint, which is being either saved or loaded. Loading leaves a value alone if the
/// checkpoint has none of that name.
class State {
 public:
  virtual ~State() = default;
  [[nodiscard]] virtual bool is_loading() const = 0;
  virtual void keep(const std::string& name, std::string& bytes) = 0;

  template <class T>
  requires std::is_trivially_copyable_v<T>
  void keep(const std::string& name, std::vector<T>& values) {
    std::string bytes(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
    keep(name, bytes);
    values.resize(bytes.size() / sizeof(T));
    bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(T));
  }

  template <class T>
  requires std::is_trivially_copyable_v<T>
  void keep(const std::string& name, T& value) {
    std::string bytes(reinterpret_cast<const char*>(&value), sizeof(T));
    keep(name, bytes);
    if (bytes.size() != sizeof(T)) throw std::runtime_error("'" + name + "' was saved as another type.");
    bytes.copy(reinterpret_cast<char*>(&value), sizeof(T));
  }
};

/// A std::exception that it throws refuses the case while it is being made, and fails the run later.
class Tool {
 public:
  virtual ~Tool() = default;
  virtual void run(Simulation& simulation) = 0;
  /// Saves or loads what it carries from one step to the next, other than in variables.
  virtual void keep(State& /*state*/) {}
};

struct Attribute {
  std::string name;
  std::string help;
  bool required = false;
};

struct ToolType {
  std::string name;
  std::string summary;
  /// Its own, beside those that every tool has. Any other is refused.
  std::vector<Attribute> attributes;
  /// What stands between its tags. If empty, nothing may.
  std::string text;
  std::function<std::unique_ptr<Tool>(Setup&)> make;
};

}  // namespace sphlume::plugin

/// Starts the function that adds a library's types of tool to the vector `types`. Use it once.
#define SPHLUME_PLUGIN(types)                                                 \
  extern "C" [[gnu::visibility("default")]] int sphlume_interface_version() { \
    return sphlume::plugin::interface_version;                                \
  }                                                                           \
  extern "C" [[gnu::visibility("default")]] void sphlume_add_tool_types(      \
      std::vector<sphlume::plugin::ToolType>&(types))
