#include <fmt/format.h>

#include "core/files.hpp"
#include "primitives/sort_kernels.hpp"

namespace sphlume {

std::uint32_t longest_sort(const std::string& algorithm) {
  return algorithm == "network" ? 1 << 16 : INT32_MAX;
}

void check_sort_length(const Text& algorithm, std::uint32_t count) {
  if (count <= longest_sort(algorithm.value)) return;
  throw CaseError(
      algorithm.where,
      fmt::format("the sort '{}' takes a time that grows with the square of the length, so "
                  "it takes at most {} keys, and here are {}. Use 'radix', which gives the same result.",
                  algorithm.value, longest_sort(algorithm.value), count));
}

Program build_sort(Device& device, const std::string& resource, Number key,
                   std::vector<std::string> defines) {
  defines.emplace_back(Type{key}.bytes() == 4 ? "KEY=uint" : "KEY=ulong");
  if (!Type{key}.is_integer()) defines.emplace_back("FLOATING");
  if (key == Number::i32 || key == Number::i64) defines.emplace_back("SIGNED");
  return device.build(read_resource("kernels/keys.cl") + read_resource(resource), defines);
}

std::unique_ptr<Sort> make_sort(const std::string& algorithm, Device& device, Number key) {
  return algorithm == "radix" ? make_radix_sort(device, key) : make_comparison_sort(algorithm, device, key);
}

}  // namespace sphlume
