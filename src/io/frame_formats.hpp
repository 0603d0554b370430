// The kinds of file that hold one frame of one set.
#pragma once

#include <filesystem>
#include <optional>

#include "io/frame_part.hpp"

namespace sphlume {

/// By the ending of their names. The first is the default.
inline const std::vector<std::string> frame_formats{"hdf", "vtu", "csv"};

/// These two are an unstructured grid with a vertex cell for each particle. Reading takes the points and
/// point data of any such grid, and gives nothing for a file that is none.
void write_vtkhdf(const std::filesystem::path& path, const FramePart& frame, Packing packing,
                  const Ranks& ranks);
std::optional<FramePart> read_vtkhdf(const std::filesystem::path& path, const Ranks& ranks);

void write_vtu(const std::filesystem::path& path, const FramePart& frame, Packing packing,
               const Ranks& ranks);
/// For a frame that one process has the whole of.
void write_vtu(const std::filesystem::path& path, const SetFrame& frame, VtuLayout layout);
std::optional<FramePart> read_vtu(const std::filesystem::path& path, const Location& wanted_at,
                                  const Ranks& ranks);

void write_csv(const std::filesystem::path& path, const FramePart& frame, const Ranks& ranks);

/// One component of an array, under its heading in a table, such as `u.x`.
struct FrameColumn {
  std::string name;
  const PointArray* array;
  size_t component;

  [[nodiscard]] const std::byte* at(size_t row) const {
    return &array->values[(row * array->components + component) * Type{array->number}.bytes()];
  }
};

/// In 2D, without those along z.
std::vector<FrameColumn> columns_of(const SetFrame& frame);

}  // namespace sphlume
