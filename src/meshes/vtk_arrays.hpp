#pragma once

// The numbers in a DataArray of VTK's XML formats: as text, in base64 or raw, and compressed or not.
#include <functional>
#include <map>
#include <set>

#include "meshes/scanner.hpp"

namespace sphlume {

using XmlAttributes = std::map<std::string, std::string>;

/// It is empty if it is missing.
std::string attribute_of(const XmlAttributes& attributes, const std::string& name);

/// Bytes that need not be in memory.
struct StoredBytes {
  size_t size = 0;
  /// Gives so many from a place on. They are all within the size.
  std::function<std::string(size_t first, size_t count)> read;

  /// It borrows them.
  static StoredBytes of(std::string_view bytes);
  /// Those from `first` to `end`, as far as there are any.
  [[nodiscard]] std::string part(size_t first, size_t end) const;
};

struct VtkArray {
  XmlAttributes attributes;
  std::string text;

  [[nodiscard]] std::optional<NumberType> type() const {
    return NumberType::named(attribute_of(attributes, "type"));
  }
};

/// What the arrays of one file have in common.
struct VtkStorage {
  std::string file;
  StoredBytes bytes;
  XmlAttributes root;
  /// The place behind the underscore of the AppendedData, or else the end of the file.
  size_t appended = 0;
  bool is_appended_raw = false;
  /// Where each array starts, from there.
  std::set<size_t> offsets;

  /// It is 0 if it is missing.
  [[nodiscard]] size_t whole_number(const XmlAttributes& attributes, const std::string& name) const;
  /// The numbers from `first` to `end`, in the array's type and this machine's order of bytes. It refuses an
  /// array that has fewer, and unpacks no more than it must.
  [[nodiscard]] std::string read_exactly(const VtkArray& array, double first, double end) const;
  /// The same, as doubles.
  [[nodiscard]] std::vector<double> read(const VtkArray& array, double first, double end) const;
};

}  // namespace sphlume
