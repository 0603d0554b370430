// The dialect's types: their names in XML and in OpenCL C, and their values as text.
#pragma once

#include <string_view>

#include "comm/transport.hpp"
#include "core/types.hpp"

namespace sphlume::aquagpusph {

/// What the types depend on.
struct Layout {
  int dims = 3;
  /// What `size_t` is: u32 or u64.
  Number index = Number::u32;

  /// In 3D it has four components, which all count.
  [[nodiscard]] Type vec() const { return Type::vector(dims == 2 ? 2 : 4); }
  /// Without any `*`.
  [[nodiscard]] Type parse(const Text& name) const;
  /// What every program is compiled with.
  [[nodiscard]] std::vector<std::string> defines() const;
  /// For `set` and `reduction`: the names of the types, their macros, and this one as `T` and `item`.
  [[nodiscard]] std::string declarations(const Type& type) const;
};

/// With no alias, such as "uivec4".
std::string name_of(const Type& type);

/// "_x" for the first component of a vector, and nothing for a number.
std::string suffix_of(const Type& type, int component);

/// As C converts it: an integer is truncated, and wraps round.
void convert(double value, const Type& type, int component, std::byte* to);
/// From a number at the start of the text, which an integer type takes exactly. Returns its length, or 0.
size_t convert(std::string_view text, const Type& type, int component, std::byte* to);

/// The components with the separator between them, and those that are not integers in so many digits, or
/// with 0 exactly.
std::string print(const std::byte* value, const Type& type, int digits, std::string_view separator);

}  // namespace sphlume::aquagpusph
