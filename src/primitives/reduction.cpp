#include "primitives/reduction.hpp"

#include <fmt/format.h>

#include "core/files.hpp"

namespace sphlume {
namespace {

std::string source_for(const Type& type, const std::string& statement) {
  const bool matrix = type.rank == Rank::matrix;
  const char* whole =
      matrix ? "for (int k = 0; k < DIMS; ++k) a.row[k] = combine_part(a.row[k], b.row[k]); return a;"
             : "return combine_part(a, b);";
  return fmt::format(
      "typedef {} item;\ntypedef {} part;\n"
      "static inline part combine_part(const part a, const part b) {{\npart c;\n{}\n;return c;\n}}\n"
      "static inline item combine(item a, item b) {{ {} }}\n{}",
      type.name(), matrix ? "vec" : "item", statement, whole, read_resource("kernels/reduce.cl"));
}

}  // namespace

Reduction::Reduction(Device& device, const Type& type, const std::string& statement,
                     const std::vector<double>& null)
    : device_(device), item_bytes_(type.bytes()) {
  std::vector<std::string> defines;
  if (type.rank != Rank::scalar) defines.push_back(fmt::format("DIMS={}", type.dims));
  program_ = device.build(source_for(type, statement), defines);
  std::vector<std::byte> packed(type.bytes());
  for (int k = 0; k < type.components(); ++k) type.store(packed.data(), k, null[k]);
  null_ = device.upload(packed);
}

void Reduction::run(const Input& in, const Buffer& out, std::uint32_t offset) {
  const auto groups = static_cast<std::uint32_t>(device_.groups_for(in.count));
  // A partial result is an item and a flag, padded to the item's alignment.
  device_.reserve(partials_, size_t{groups} * (item_bytes_ + 16));
  device_.launch(program_.at("reduce_items").with(in.values, in.count, in.sets, in.mask, partials_), groups);
  device_.launch(program_.at("reduce_partials").with(partials_, groups, null_, out, offset), 1);
}

}  // namespace sphlume
