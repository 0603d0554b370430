// A frame as a VTU file, of which each rank writes its own stretch.
#include <fmt/format.h>

#include <bit>
#include <deque>
#include <utility>

#include "io/frame_formats.hpp"
#include "io/shared_file.hpp"
#include "io/vtk_xml.hpp"

namespace sphlume {
namespace {

/// The arrays behind the XML, as sections for `write_sections`.
class AppendedData {
 public:
  AppendedData(size_t total_rows, VtuLayout layout, Ranks ranks)
      : total_rows_(total_rows), layout_(layout), ranks_(std::move(ranks)) {}

  /// Takes this rank's rows, which must outlive the sections. Returns the array's element.
  std::string add(const std::string& name, Number number, size_t components, std::span<const std::byte> own) {
    const size_t row_bytes = components * Type{number}.bytes();
    const size_t bytes = total_rows_ * row_bytes;
    const size_t first_section = sections.size();
    if (layout_ == VtuLayout::raw) {
      hold(to_bytes<std::uint64_t>(once({bytes})));
      sections.push_back(own);
    } else {
      // Short blocks let a rank that reads the file unpack little but its own rows.
      constexpr size_t few_rows = 4096;
      add_blocks(
          own, bytes,
          (ranks_.are_several() ? chunk_rows(total_rows_, Packing::compressed) : few_rows) * row_bytes);
    }
    size_t own_bytes = 0;
    for (const auto& section : std::span(sections).subspan(first_section)) own_bytes += section.size();
    return fmt::format(
        "<DataArray type=\"{}\" Name=\"{}\" NumberOfComponents=\"{}\" format=\"appended\" offset=\"{}\"/>\n",
        vtk_types.at(static_cast<size_t>(number)), name, components,
        std::exchange(offset_, offset_ + ranks_.sum(own_bytes)));
  }

  std::vector<std::span<const std::byte>> sections;

 private:
  void hold(Bytes section) {
    sections.emplace_back(held_.emplace_back(layout_ == VtuLayout::basic ? to_bytes<char>(base64(section))
                                                                         : std::move(section)));
  }

  /// What the first rank writes of a header.
  [[nodiscard]] std::vector<std::uint64_t> once(const std::vector<std::uint64_t>& numbers) const {
    return ranks_.is_first() ? numbers : std::vector<std::uint64_t>();
  }

  /// The number of blocks, the size of each, and that of a last one which is short; then their sizes once
  /// they are compressed; and then the blocks.
  void add_blocks(std::span<const std::byte> own, size_t bytes, size_t block) {
    std::vector<std::uint64_t> sizes = once({(bytes + block - 1) / block, block, bytes % block});
    Bytes blocks;
    for (size_t first = 0; first < own.size(); first += block) {
      const Bytes next = deflated(own.subspan(first, std::min(block, own.size() - first)));
      sizes.push_back(next.size());
      blocks.insert(blocks.end(), next.begin(), next.end());
    }
    hold(to_bytes<std::uint64_t>(sizes));
    hold(std::move(blocks));
  }

  size_t total_rows_;
  VtuLayout layout_;
  Ranks ranks_;
  size_t offset_ = 0;
  std::deque<Bytes> held_;
};

/// The rows of `own` are those from `first` on, of a `total`.
void write_stretch(const std::filesystem::path& path, const SetFrame& own, size_t first, size_t total,
                   VtuLayout layout, const Ranks& ranks) {
  const bool is_basic = layout == VtuLayout::basic;
  const size_t count = own.points.size();
  AppendedData data(total, layout, ranks);
  const std::string time = fmt::format(R"(<FieldData>
<DataArray type="Float64" Name="TimeValue" NumberOfTuples="1" format="ascii">{}</DataArray>
</FieldData>
)",
                                       own.t);
  std::string head = fmt::format(
      R"(<?xml version="1.0"?>
<VTKFile type="UnstructuredGrid" version="1.0" byte_order="{0}Endian" header_type="UInt64"{1}>
<UnstructuredGrid>
{2}<Piece NumberOfPoints="{3}" NumberOfCells="{3}">
<PointData>
)",
      std::endian::native == std::endian::little ? "Little" : "Big",
      layout == VtuLayout::raw ? "" : R"( compressor="vtkZLibDataCompressor")", is_basic ? "" : time, total);
  for (const PointArray& array : own.arrays)
    head += data.add(array.name, array.number, array.components, array.values);
  head += "</PointData>\n<Points>\n";
  std::vector<float> floats;
  for (const Point& point : std::span(own.points).first(is_basic ? count : 0))
    floats.insert(floats.end(), point.begin(), point.end());
  head += is_basic ? data.add("Points", Number::f32, 3, std::as_bytes(std::span(floats)))
                   : data.add("Points", Number::f64, 3, std::as_bytes(std::span(own.points)));
  head += "</Points>\n<Cells>\n";
  const Bytes rising = rising_numbers(first, count + 1);
  const Bytes types(count, vtk_vertex);
  head += data.add("connectivity", Number::i64, 1, std::span(rising).first(count * sizeof(std::int64_t)));
  head += data.add("offsets", Number::i64, 1, std::span(rising).last(count * sizeof(std::int64_t)));
  head += data.add("types", Number::u8, 1, types);
  head += fmt::format("</Cells>\n</Piece>\n</UnstructuredGrid>\n<AppendedData encoding=\"{}\">\n_",
                      is_basic ? "base64" : "raw");

  const auto once = [&](std::string_view text) {
    return std::as_bytes(std::span(text).first(ranks.is_first() ? text.size() : 0));
  };
  data.sections.insert(data.sections.begin(), once(head));
  data.sections.push_back(once("\n</AppendedData>\n</VTKFile>\n"));
  write_sections(path, ranks, data.sections);
}

}  // namespace

void write_vtu(const std::filesystem::path& path, const FramePart& frame, Packing packing,
               const Ranks& ranks) {
  write_stretch(path, frame.own, frame.first, frame.total,
                packing == Packing::plain ? VtuLayout::raw : VtuLayout::compressed, ranks);
}

void write_vtu(const std::filesystem::path& path, const SetFrame& frame, VtuLayout layout) {
  write_stretch(path, frame, 0, frame.points.size(), layout, Ranks());
}

}  // namespace sphlume
