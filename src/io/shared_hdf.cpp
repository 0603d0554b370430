#include "io/shared_hdf.hpp"

#include "io/shared_file.hpp"

namespace sphlume::hdf {
namespace {

/// What HDF5's shuffle filter makes of a chunk: the first byte of every number, then the second, and so on.
/// Zeros stand for the numbers that a last chunk lacks.
Bytes shuffled(std::span<const std::byte> values, size_t number_bytes, size_t chunk_bytes) {
  Bytes chunk(chunk_bytes);
  for (size_t byte = 0; byte < number_bytes; ++byte) {
    std::byte* next = &chunk[byte * (chunk_bytes / number_bytes)];
    for (size_t k = byte; k < values.size(); k += number_bytes) *next++ = values[k];
  }
  return chunk;
}

struct Chunk {
  const Stretch* stretch;
  size_t first_row;
  Bytes bytes;
};

std::vector<Chunk> compress_chunks(const std::vector<Stretch>& stretches) {
  std::vector<Chunk> chunks;
  Bytes room;
  for (const Stretch& stretch : stretches) {
    const std::span<const std::byte> values = stretch.values(room);
    const size_t rows = chunk_rows(stretch.total, Packing::compressed);
    const size_t size = stretch.row_bytes();
    for (size_t row = 0; row < stretch.count; row += rows) {
      const auto own = values.subspan(row * size, std::min(rows, stretch.count - row) * size);
      chunks.push_back({&stretch, stretch.first + row,
                        deflated(shuffled(own, Type{stretch.number}.bytes(), rows * size))});
    }
  }
  return chunks;
}

}  // namespace

void SharedFile::write(const std::filesystem::path& path, const Ranks& ranks, Packing packing,
                       const std::function<void(SharedFile&)>& describe, size_t user_block) {
  SharedFile shared(ranks, packing);
  const auto lay_out = [&](const H5::H5File& file) {
    shared.file = &file;
    describe(shared);
  };
  ranks.is_first() ? write_file(path, lay_out, user_block) : describe(shared);
  if (!ranks.are_several()) return;
  packing == Packing::plain ? shared.write_in_place(path) : shared.write_chunks(path);
}

void SharedFile::add(Stretch stretch) {
  if (file != nullptr) {
    // HDF5 gives a plain table its place in the file when a row is first written.
    Bytes room(packing_ == Packing::plain && stretch.total > 0 ? stretch.row_bytes() : 0);
    Rows rows{stretch.number, room, stretch.columns, 0, stretch.total};
    if (!ranks_.are_several()) {
      rows.values = stretch.values(room);
      rows.first = stretch.first;
    }
    offsets_.push_back(H5Dget_offset(put(*file, stretch.path, rows, packing_).getId()));
  }
  if (ranks_.are_several()) stretches_.push_back(std::move(stretch));
}

void SharedFile::write_in_place(const std::filesystem::path& path) const {
  const auto offsets =
      from_bytes<std::vector<std::uint64_t>>(ranks_.broadcast(to_bytes(std::span(offsets_))));
  FileInPlace in_place(path);
  Bytes room;
  for (size_t k = 0; k < stretches_.size(); ++k) {
    const Stretch& stretch = stretches_[k];
    in_place.write(offsets.at(k) + stretch.first * stretch.row_bytes(), stretch.values(room));
  }
  in_place.close();
}

/// A chunk has no place until HDF5 has been given it. So all compress at once, which takes most of the time,
/// and then have the file in turn.
void SharedFile::write_chunks(const std::filesystem::path& path) const {
  const std::vector<Chunk> chunks = compress_chunks(stretches_);
  for (int turn = 0; turn < ranks_.size(); ++turn) {
    ranks_.barrier();
    if (turn != ranks_.rank() || chunks.empty()) continue;
    extend_file(path, [&](const H5::H5File& opened) {
      for (const auto& [stretch, first_row, bytes] : chunks) {
        const std::array<hsize_t, 2> place{first_row, 0};
        const H5::DataSet set = opened.openDataSet(stretch->path);
        if (H5Dwrite_chunk(set.getId(), H5P_DEFAULT, 0, place.data(), bytes.size(), bytes.data()) < 0)
          throw H5::DataSetIException("write_chunks", "a chunk was refused");
      }
    });
  }
}

}  // namespace sphlume::hdf
