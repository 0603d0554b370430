// Tables are compressed in chunks of rows, so that each rank can do its own.
#pragma once

#include "comm/ranks.hpp"

namespace sphlume {

enum class Packing { plain, compressed };

/// zlib's quickest. The higher levels gain little on numbers.
inline constexpr int deflate_level = 1;

/// The rows in each chunk of a table that has so many. No chunk is shared by two ranks.
size_t chunk_rows(size_t rows, Packing packing);

/// In zlib's format.
Bytes deflated(std::span<const std::byte> bytes);

}  // namespace sphlume
