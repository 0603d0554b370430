// CRC-32, which tells whether a file or a table is as it was.
#pragma once

#include <cstdint>
#include <istream>
#include <span>

#include "comm/ranks.hpp"

namespace sphlume {

/// `before` is the checksum of what precedes these bytes.
std::uint32_t checksum_of(std::span<const std::byte> bytes, std::uint32_t before = 0);
/// Of a file from the byte `start` on. Each rank reads one stretch of it.
std::uint32_t checksum_of(std::istream& file, std::uint64_t start, const Ranks& ranks);

}  // namespace sphlume
