#include "primitives/combination.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/files.hpp"

namespace sphlume {

Combination Combination::named(const std::string& op, const Type& type) {
  if (op == "sum") return {type, "c = a + b;", Numbers(type.components())};
  return {type, fmt::format("c = {}{}(a, b);", type.is_integer() ? "" : "f", op),
          Numbers(type.components(), op == "min" ? HUGE_VAL : -HUGE_VAL)};
}

Program Combination::build(Device& device, const std::string& resource) const {
  const bool is_own = declarations.empty();
  const bool matrix = is_own && type.rank == TensorRank::matrix;
  const char* whole =
      matrix ? "for (int k = 0; k < DIMS; ++k) a.row[k] = combine_part(a.row[k], b.row[k]); return a;"
             : "return combine_part(a, b);";
  std::vector<std::string> defines;
  if (is_own && type.rank != TensorRank::scalar)
    defines = case_defines(type.dims, type.number == Number::f64);
  return device.build(
      fmt::format(
          "{}\ntypedef {} part;\n"
          "static inline part combine_part(const part a, const part b) {{\npart c;\n{}\n;return c;\n}}\n"
          "static inline item combine(item a, item b) {{ {} }}\n{}",
          is_own ? fmt::format("typedef {} item;", type.name()) : declarations, matrix ? "vec" : "item",
          statement, whole, read_resource(resource)),
      defines);
}

}  // namespace sphlume
