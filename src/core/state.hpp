// What a checkpoint holds. Each part of a run has one routine, `serialize`, which both saves and loads its
// share.
#pragma once

#include <cstring>
#include <functional>
#include <optional>
#include <span>

#include "core/types.hpp"

namespace sphlume {

/// Arrays of numbers under paths, which are being either written or read.
class Archive {
 public:
  virtual ~Archive() = default;
  [[nodiscard]] virtual bool is_loading() const = 0;
  /// Writes the values, in rows of so many numbers, or replaces them. Returns false if it has none to give.
  virtual bool exchange(const std::string& path, Number number, size_t columns,
                        std::vector<std::byte>& values) = 0;
  /// This rank's rows of a table that has so many in all.
  struct Part {
    std::uint64_t first_row = 0, count = 0, rows = 0;
    /// Is given their bytes if they are loaded, and else fills those in. Saving may put that off to its end.
    std::function<void(std::span<std::byte>)> transfer;
  };
  /// The same for those. Returns the bytes in the whole table, and reads nothing if they are not as `part`
  /// says.
  virtual std::optional<size_t> exchange_part(const std::string& path, Number number, size_t columns,
                                              const Part& part) = 0;
  /// The file, to blame for what does not fit.
  Location where;
  /// Of the format. docs/restart.md says what each added.
  int version = 0;
  /// Changes to other files, for once all has been loaded. A refusal thus touches nothing.
  std::vector<std::function<void()>> afterwards;
};

template <class T>
constexpr Number number_of() {
  static_assert(std::is_arithmetic_v<T> && sizeof(T) != 2);
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? Number::f32 : Number::f64;
  if (sizeof(T) == 1) return Number::u8;
  if (std::is_signed_v<T>) return sizeof(T) == 4 ? Number::i32 : Number::i64;
  return sizeof(T) == 4 ? Number::u32 : Number::u64;
}

/// One group of an archive. Names may be any text. Each `serialize` returns false, and leaves the value
/// alone, if it is loading and the archive has nothing of that name.
class State {
 public:
  explicit State(Archive& archive, std::string path = "") : archive_(&archive), path_(std::move(path)) {}

  [[nodiscard]] bool is_loading() const { return archive_->is_loading(); }
  [[nodiscard]] int version() const { return archive_->version; }
  [[nodiscard]] State at(const std::string& name) const;
  [[nodiscard]] State top() const { return State(*archive_); }
  void afterwards(const std::function<void()>& change) const { archive_->afterwards.push_back(change); }
  [[noreturn]] void refuse(const std::string& cause) const { throw CaseError(archive_->where, cause); }

  /// Values as the device holds them. What is loaded must be as long as `values` is.
  bool serialize(const std::string& name, const Type& type, std::vector<std::byte>& values) const;
  bool serialize(const std::string& name, const Type& type, const Archive::Part& part) const;

  /// A number, or an array, vector or string of them.
  template <class T>
  bool serialize(const std::string& name, T& value) const {
    if constexpr (std::is_arithmetic_v<T>) {
      std::span one(&value, 1);
      return serialize(name, one);
    } else {
      using Element = typename T::value_type;
      const auto held = std::as_bytes(std::span(value));
      std::vector<std::byte> bytes(held.begin(), held.end());
      if (!archive_->exchange(at(name).path_, number_of<Element>(), 1, bytes)) return false;
      if constexpr (requires { value.resize(0); }) value.resize(bytes.size() / sizeof(Element));
      require_size(name, bytes.size(), value.size() * sizeof(Element));
      if (!bytes.empty()) std::memcpy(value.data(), bytes.data(), bytes.size());
      return true;
    }
  }

 private:
  void require_size(const std::string& name, size_t found, size_t wanted) const;

  Archive* archive_;
  std::string path_;
};

}  // namespace sphlume
