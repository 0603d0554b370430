// The types of variables, and how their values lie in device memory.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/set_mask.hpp"

namespace sphlume {

/// A point or direction on the host. In 2D its last component is 0.
using Point = std::array<double, 3>;

/// An axis-aligned box.
struct Bounds {
  Point min{};
  Point max{};

  /// The box that holds nothing, for `include` to grow.
  static Bounds none();
  [[nodiscard]] bool empty() const { return min[0] > max[0]; }
  [[nodiscard]] double side(int axis) const { return max[axis] - min[axis]; }
  [[nodiscard]] double longest_side() const;
  /// Whether the point is within the margin of the box, along the first so many axes.
  [[nodiscard]] bool is_near(const Point& point, int axes, double margin) const;
  void include(const Bounds& other);
};

enum class Number { u8, i32, u32, i64, u64, f32, f64, u16 };
enum class TensorRank { scalar, vector, matrix };

/// A 3D vector is padded to four numbers, as OpenCL's float3 is. A matrix is its rows, one after another.
struct Type {
  Number number = Number::f32;
  TensorRank rank = TensorRank::scalar;
  int dims = 0;  ///< 0 for a scalar

  static Type vector(int dims) { return {Number::f32, TensorRank::vector, dims}; }
  /// From a name of the case format, without any `*`.
  static Type parse(const Text& name, int dims);

  bool operator==(const Type&) const = default;
  [[nodiscard]] bool is_integer() const { return number != Number::f32 && number != Number::f64; }
  [[nodiscard]] int components() const;
  [[nodiscard]] size_t bytes() const;
  /// The place of a component within one value, counted in numbers.
  [[nodiscard]] int place(int component) const;
  /// The name in a case file, which `prelude.cl` makes an OpenCL type too.
  [[nodiscard]] std::string name() const;

  /// Reads and writes one component of the value at `value`.
  [[nodiscard]] double load(const std::byte* value, int component) const;
  void store(std::byte* value, int component, double content) const;
  /// Writes one component of each of the values that lie one after another from `values` on.
  void store_each(std::byte* values, int component, std::span<const double> contents) const;
  /// In the fewest digits that read back exactly.
  [[nodiscard]] std::string print(const std::byte* value, int component) const;
};

/// The components of one value.
using Numbers = std::vector<double>;

/// One value as it lies in device memory.
std::vector<std::byte> pack(const Numbers& value, const Type& type);
Numbers unpack(const std::byte* value, const Type& type);

/// Particles are stored family by family, so that a loop over one needs no test. A case that has no
/// plain particles may keep its bodies in the third, apart from its walls.
enum class Family { fluids, solids, others };
inline constexpr int family_count = 3;

/// The families [first, end), whose slots are one stretch.
struct FamilySpan {
  int first = 0, end = 0;

  [[nodiscard]] bool contains(int family) const { return family >= first && family < end; }
  auto operator<=>(const FamilySpan&) const = default;

  /// The shortest that has each family for which this holds.
  static FamilySpan covering(const auto& holds) {
    FamilySpan span;
    for (int family = 0; family < family_count; ++family) {
      if (holds(family)) span = {span.end == 0 ? family : span.first, family + 1};
    }
    return span;
  }
};

/// The axes along which space repeats.
struct Periods {
  Point start{};
  Point length{};  ///< 0 where it does not

  [[nodiscard]] bool along(int axis) const { return length[axis] > 0; }
  /// The image of a point that lies within the periods.
  [[nodiscard]] Point wrap(Point point) const;
};

/// Positions are integers, so their differences are exact: r = origin + quantum * a 32-bit count. In double
/// precision they have 32 more bits, of a fraction.
struct PositionFrame {
  Point origin{};
  double quantum = 1;
  bool is_double = false;
  /// In quanta; both 0 along an axis that does not repeat. Positions are kept within the period.
  std::array<std::int32_t, 3> period_start{}, period{};

  /// The finest frame that holds the box with as much room again around it.
  static PositionFrame around(const Bounds& box, const Periods& periods = {});
  /// In whole quanta.
  [[nodiscard]] std::int32_t encode(double coordinate, int axis) const;

  [[nodiscard]] Number number() const { return is_double ? Number::i64 : Number::i32; }
  /// What the last bit of a stored position stands for.
  [[nodiscard]] double unit() const { return is_double ? 0x1p-32 * quantum : quantum; }
  /// A particle's coordinate as it is stored, within the period.
  [[nodiscard]] double place(double coordinate, int axis) const;
  [[nodiscard]] double decode(double stored, int axis) const { return origin[axis] + unit() * stored; }
};

/// What `prelude.cl` needs to declare the types of a case.
std::vector<std::string> case_defines(int dims, bool is_double);

/// "(x, y)" or "(x, y, z)", for messages.
std::string to_string(const Point& point, int dims);

}  // namespace sphlume
