#include "primitives/permute.hpp"

#include <numeric>

#include "core/files.hpp"

namespace sphlume {

namespace {

/// The widest number that an element is made of.
std::uint16_t word_bytes(size_t element_bytes) { return std::gcd(element_bytes, 16); }

}  // namespace

/// See `permute.cl`.
struct Permute::Batch {
  struct Entry {
    std::uint32_t staged_at, first, end;
    std::array<std::uint32_t, 2> origins;
    std::uint16_t word_bytes, words;
  };
  std::array<Entry, 24> stretches;
};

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
  const std::uint32_t word = word_bytes(element_bytes);
  const auto words = static_cast<std::uint32_t>(element_bytes / word);
  device_.launch_items(
      program_.at(verb + std::to_string(word)).with(in, perm.indices, perm.count, words, out), perm.count);
}

void Permute::gather_in_place(std::span<const Stretch> stretches, const Buffer& perm, const Buffer& staging) {
  while (!stretches.empty()) {
    Batch batch{};
    std::uint32_t count = 0;
    std::uint32_t longest = 0;
    size_t staged = 0;
    for (const Stretch& each : stretches) {
      if (count == batch.stretches.size() || (count > 0 && staged + each.staged_bytes() > staging.bytes()))
        break;
      const std::uint16_t word = word_bytes(each.element_bytes);
      const auto words = static_cast<std::uint16_t>(each.element_bytes / word);
      batch.stretches[count++] = {
          static_cast<std::uint32_t>(staged / 16), each.first, each.end, each.origins, word, words};
      staged += each.staged_bytes();
      longest = std::max(longest, each.end - each.first);
    }
    for (const Buffer& order : {perm, Buffer()}) {
      Kernel& kernel = program_.at("move_batch").with(batch, count, order, staging);
      for (size_t k = 0; k < batch.stretches.size(); ++k)
        kernel.add(k < count ? stretches[k].buffer : Buffer());
      device_.launch(kernel, count * device_.groups_for(longest));
    }
    stretches = stretches.subspan(count);
  }
}

void Permute::gather_into(std::span<const Stretch> stretches, const Buffer& perm,
                          std::span<const Buffer> spares) {
  /// Move in `permute.cl`.
  struct Entry {
    std::uint64_t from, to;
    std::uint32_t first, end;
    std::array<std::uint32_t, 2> origins;
    std::uint32_t word_bytes, words;
  };
  std::vector<Entry> table;
  std::uint32_t longest = 0;
  for (const Stretch& each : stretches) {
    const std::uint32_t word = word_bytes(each.element_bytes);
    table.push_back({device_.address_of(each.buffer), device_.address_of(spares[table.size()]), each.first,
                     each.end, each.origins, word, static_cast<std::uint32_t>(each.element_bytes / word)});
    longest = std::max(longest, each.end - each.first);
  }
  device_.reserve(table_, std::span(table).size_bytes());
  device_.write(table_, std::as_bytes(std::span(table)));
  const auto count = static_cast<std::uint32_t>(table.size());
  device_.launch(program_.at("gather_all").with(table_, count, perm),
                 count * device_.groups_for(longest / 4));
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
