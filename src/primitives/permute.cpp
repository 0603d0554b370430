#include "primitives/permute.hpp"

#include "core/files.hpp"

namespace sphlume {

Permute::Permute(Device& device)
    : device_(device), program_(device.build(read_resource("kernels/permute.cl"))) {}

void Permute::gather(const Buffer& in, const Permutation& perm, size_t element_bytes, const Buffer& out) {
  move("gather_", in, perm, element_bytes, out);
}

void Permute::scatter(const Buffer& in, const Permutation& perm, size_t element_bytes, const Buffer& out) {
  move("scatter_", in, perm, element_bytes, out);
}

void Permute::move(const std::string& verb, const Buffer& in, const Permutation& perm, size_t element_bytes,
                   const Buffer& out) {
  size_t word = 1;
  for (const size_t wider : {2, 4, 8, 16}) {
    if (element_bytes % wider == 0) word = wider;
  }
  const auto words = static_cast<std::uint32_t>(element_bytes / word);
  Kernel& kernel = program_.at(verb + std::to_string(word));
  device_.launch_items(kernel.with(in, perm.indices, perm.first, perm.count, words, out, perm.origins),
                       perm.count - perm.first);
}

void Permute::invert(const Permutation& perm, const Buffer& inverse) {
  device_.launch_items(program_.at("invert").with(perm.indices, perm.count, inverse), perm.count);
}

bool Permute::is_valid(const Permutation& perm) {
  const size_t bytes = (size_t{perm.count} + 1) * sizeof(std::uint32_t);
  device_.reserve(seen_, bytes);
  device_.zero(seen_, bytes);
  device_.launch_items(program_.at("find_faults").with(perm.indices, perm.count, seen_), perm.count);
  return device_.download<std::uint32_t>(seen_, 1, perm.count).front() == 0;
}

}  // namespace sphlume
