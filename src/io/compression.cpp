#include "io/compression.hpp"

#include <zlib.h>

#include "core/error.hpp"

namespace sphlume {

size_t chunk_rows(size_t rows, Packing packing) {
  if (packing == Packing::plain || rows == 0) return 1;
  // In HDF5 a last chunk takes its full size, so all are made about equal.
  const size_t chunks = rows / (1 << 15) + 1;
  return (rows + chunks - 1) / chunks;
}

Bytes deflated(std::span<const std::byte> bytes) {
  uLongf size = compressBound(bytes.size());
  Bytes room(size);
  const int status = compress2(reinterpret_cast<Bytef*>(room.data()), &size,
                               reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(), deflate_level);
  if (status != Z_OK) throw RunError(zError(status));
  return to_bytes<std::byte>(std::span(room).first(size));
}

}  // namespace sphlume
