// From a GeoTIFF or an ESRI grid to heights in metres.
#include <fmt/format.h>

#include "core/files.hpp"
#include "core/table_cells.hpp"
#include "geometry/shape.hpp"
#include "terrain/survey.hpp"

namespace sphlume {
namespace {

/// Their heights take 8 bytes each.
constexpr double most_cells = 2e8;

void check_header(const RasterHeader& header, const Survey& survey) {
  if (survey.band ? *survey.band > header.bands : header.bands != 1) {
    survey.refuse(fmt::format(
        R"(has {} band{}. Say which holds the heights, as in band="1". A picture of the ground holds none.)",
        header.bands, header.bands == 1 ? "" : "s"));
  }
  if (header.is_in_degrees) survey.refuse_degrees(fmt::format("its system is '{}'", header.system));
  const auto is_in = [&](const char* name) { return header.system.find(name) != std::string::npos; };
  if ((is_in("Pseudo-Mercator") || is_in("Web_Mercator")) && !survey.scale) {
    survey.refuse(
        "is in Web Mercator, whose lengths are too long by 1 / cos(latitude). Project it to its UTM zone, in "
        "a GIS or with gdalwarp -t_srs.");
  }
}

GridLayout layout_of(const RasterHeader& header, double scale, const Survey& survey) {
  const auto [x, x_by_column, x_by_row, y, y_by_column, y_by_row] =
      header.transform.value_or(std::array<double, 6>{});
  GridLayout layout{.origin = scaled({x, y, 0}, scale),
                    .column_step = scaled({x_by_column, y_by_column, 0}, scale),
                    .row_step = scaled({x_by_row, y_by_row, 0}, scale),
                    .columns = header.columns,
                    .rows = header.rows,
                    .margin = header.is_of_points ? 0 : 0.5};
  layout.origin = layout.place_of(0.5, 0.5);
  if (!std::isnormal(cross(layout.column_step, layout.row_step)[2]) || !std::isfinite(norm(layout.origin))) {
    survey.refuse(
        "has no georeference, so the place and the size of its cells are unknown. Export it with one, or put "
        "its world file (.tfw) beside it.");
  }
  return layout;
}

/// Those whose nodes enclose the window.
CellRange cells_for(const GridLayout& layout, const Survey& survey) {
  Footprint wanted = clipped(layout.footprint(), survey.window);
  if (wanted.empty()) survey.refuse_window(bounds_of(layout.footprint()));
  for (Point& corner : wanted) corner = layout.index_of(corner);
  const Bounds box = bounds_of(wanted);
  const auto bounded = [](double index, int count) {
    return static_cast<int>(std::clamp<double>(index, 0, count - 1));
  };
  CellRange cells{bounded(std::floor(box.min[0]), layout.columns),
                  bounded(std::floor(box.min[1]), layout.rows)};
  cells.columns = bounded(std::ceil(box.max[0]), layout.columns) - cells.column + 1;
  cells.rows = bounded(std::ceil(box.max[1]), layout.rows) - cells.row + 1;
  if (static_cast<double>(cells.columns) * cells.rows > most_cells) {
    survey.refuse(fmt::format(
        "has {} by {} cells to read, which is over {:.0f} million. Take a part of it with 'min' and 'max', "
        "or resample it more coarsely.",
        cells.columns, cells.rows, most_cells / 1e6));
  }
  return cells;
}

}  // namespace

Reading read_raster(const Survey& survey) {
  const auto read = reinterpret_cast<ReadRaster*>(
      module_function("gdal.so", "sphlume_read_raster", "a raster needs GDAL", survey.file.where));
  if (survey.is_text()) check_ascii_grid(survey.file);
  HeightGrid grid;
  HeightCoding coding;
  bool is_packed = false;
  const auto choose = [&](const RasterHeader& header) {
    check_header(header, survey);
    const SurveyScales scales = survey.scales_for(header.plan_unit, survey.unit_named(header.height_unit));
    coding = {header.value_scale * scales.height, header.value_offset * scales.height};
    is_packed = header.value_scale != 1 || header.value_offset != 0;
    grid.layout = layout_of(header, scales.plan, survey);
    const CellRange cells = cells_for(grid.layout, survey);
    grid.layout.origin = grid.layout.place_of(cells.column, cells.row);
    grid.layout.columns = cells.columns;
    grid.layout.rows = cells.rows;
    return cells;
  };
  std::string failure;
  if (!read(existing_path(survey.file).string(), survey.band.value_or(1), choose, grid.heights, failure)) {
    survey.refuse(
        fmt::format("cannot be read as a GeoTIFF or an ESRI grid: {}. {}", cells::trimmed(failure, ". \n"),
                    grid.layout.columns > 0
                        ? "It is cut short or damaged, so copy or export it again."
                        : "Copy or export it again, with the files that belong beside it, such as a .hdr."));
  }
  for (double& height : grid.heights)
    height = survey.is_gap(height, is_packed) ? NAN : coding.height_of(height);
  return {std::make_shared<HeightGrid>(std::move(grid)), coding};
}

}  // namespace sphlume
