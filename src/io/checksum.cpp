#include "io/checksum.hpp"

#include <zlib.h>

#include <vector>

namespace sphlume {

std::uint32_t checksum_of(std::span<const std::byte> bytes, std::uint32_t before) {
  return crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::uint32_t checksum_of(std::istream& file, std::uint64_t start, const Ranks& ranks) {
  file.clear();
  const std::streamoff size = file.seekg(0, std::ios::end).tellg();
  const auto [begin, end] = ranks.share(std::max<std::streamoff>(size - start, 0));
  struct Stretch {
    std::uint64_t bytes = 0, checksum = 0;
  } own;
  std::vector<char> block(1 << 20);
  for (file.seekg(start + begin); file && own.bytes < end - begin; own.bytes += file.gcount()) {
    file.read(block.data(), std::min(block.size(), end - begin - own.bytes));
    own.checksum = checksum_of(std::as_bytes(std::span(block).first(file.gcount())), own.checksum);
  }
  std::uint32_t checksum = 0;
  for (const Stretch& each : ranks.all_gather(own))
    checksum = crc32_combine(checksum, each.checksum, each.bytes);
  return checksum;
}

}  // namespace sphlume
