// The module that reads rasters and triangulates points through GDAL. It is loaded only for a case that has
// such a terrain.
#include <cpl_conv.h>
#include <cpl_string.h>
#include <gdal_alg.h>
#include <gdal_frmts.h>
#include <gdal_priv.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "terrain/gdal_module.hpp"

namespace {

using sphlume::CellRange;
using sphlume::RasterHeader;

/// None of these can name a source of data elsewhere, as VRT and the drivers of web services do.
constexpr std::array<const char*, 5> drivers{"GTiff", "AAIGrid", "AIG", "EHdr", nullptr};

/// The files in its folder that GDAL may look at. It would open overviews and masks with any driver.
CPLStringList side_files(const std::filesystem::path& path) {
  constexpr std::array endings{".tfw", ".tifw", ".tiffw", ".wld", ".hdr", ".prj", ".xml", ".adf"};
  CPLStringList names;
  names.AddString(path.filename().c_str());
  std::error_code unlisted;
  for (const auto& entry : std::filesystem::directory_iterator(path.parent_path(), unlisted)) {
    const std::filesystem::path& file = entry.path();
    const auto ends_in = [&](const char* ending) { return EQUAL(file.extension().c_str(), ending); };
    const bool is_own_mask =
        ends_in(".msk") && file.stem() == path.filename() &&
        GDALIdentifyDriverEx(file.c_str(), 0, nullptr, nullptr) == GDALGetDriverByName("GTiff");
    if (is_own_mask || std::ranges::any_of(endings, ends_in)) names.AddString(file.filename().c_str());
  }
  return names;
}

RasterHeader header_of(GDALDataset& raster, int band) {
  RasterHeader header{
      .columns = raster.GetRasterXSize(), .rows = raster.GetRasterYSize(), .bands = raster.GetRasterCount()};
  if (std::array<double, 6> transform{}; raster.GetGeoTransform(transform.data()) == CE_None)
    header.transform = transform;
  const char* const meaning = raster.GetMetadataItem(GDALMD_AREA_OR_POINT);
  header.is_of_points = meaning != nullptr && EQUAL(meaning, GDALMD_AOP_POINT);
  if (const OGRSpatialReference* system = raster.GetSpatialRef(); system != nullptr && !system->IsEmpty()) {
    const char* unit = "";
    header.system = system->GetName() != nullptr ? system->GetName() : "";
    header.is_in_degrees = system->IsGeographic() != 0;
    header.plan_unit.metres = system->GetLinearUnits(&unit);
    header.plan_unit.name = unit;
  }
  if (band > header.bands) return header;
  GDALRasterBand& heights = *raster.GetRasterBand(band);
  header.height_unit = heights.GetUnitType();
  header.value_scale = heights.GetScale();
  header.value_offset = heights.GetOffset();
  return header;
}

template <class T>
bool read_cells(GDALRasterBand& band, const CellRange& cells, GDALDataType type, std::vector<T>& values) {
  values.resize(static_cast<size_t>(cells.columns) * cells.rows);
  return band.RasterIO(GF_Read, cells.column, cells.row, cells.columns, cells.rows, values.data(),
                       cells.columns, cells.rows, type, 0, 0, nullptr) == CE_None;
}

bool read_heights(GDALRasterBand& band, const CellRange& cells, std::vector<double>& heights) {
  std::vector<GByte> is_valid;
  if (!read_cells(band, cells, GDT_Float64, heights) ||
      !read_cells(*band.GetMaskBand(), cells, GDT_Byte, is_valid))
    return false;
  for (size_t k = 0; k < heights.size(); ++k) {
    if (is_valid[k] == 0) heights[k] = NAN;
  }
  return true;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] sphlume::ReadRaster sphlume_read_raster;
extern "C" [[gnu::visibility("default")]] sphlume::Triangulate sphlume_triangulate;

bool sphlume_read_raster(const std::string& path, int band,
                         const std::function<CellRange(const RasterHeader&)>& choose,
                         std::vector<double>& heights, std::string& failure) {
  const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
  CPLErrorReset();
  // Otherwise text is rounded to single precision, a vertical unit is left out, and the missing end of a raw
  // file reads as zeros.
  const CPLConfigOptionSetter doubles("AAIGRID_DATATYPE", "Float64", false);
  const CPLConfigOptionSetter vertical("GTIFF_REPORT_COMPD_CS", "YES", false);
  const CPLConfigOptionSetter by_rows("GDAL_ONE_BIG_READ", "NO", false);
  GDALRegister_GTiff();
  GDALRegister_AAIGrid();
  GDALRegister_AIGrid();
  GDALRegister_EHdr();
  // With this before it, no absolute path starts as one of GDAL's virtual file systems does.
  const std::string local = "/." + path;
  const GDALDatasetUniquePtr raster(GDALDataset::Open(local.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR,
                                                      drivers.data(), nullptr, side_files(local).List()));
  if (raster) {
    const CellRange cells = choose(header_of(*raster, band));
    if (read_heights(*raster->GetRasterBand(band), cells, heights)) return true;
  }
  failure = CPLString(CPLGetLastErrorMsg()).replaceAll(local, CPLGetFilename(path.c_str()));
  return false;
}

void sphlume_triangulate(const std::vector<double>& x, const std::vector<double>& y,
                         std::vector<std::array<std::uint32_t, 3>>& faces) {
  const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
  const std::unique_ptr<GDALTriangulation, decltype(&GDALTriangulationFree)> found(
      GDALTriangulationCreateDelaunay(static_cast<int>(x.size()), x.data(), y.data()), GDALTriangulationFree);
  faces.resize(found ? found->nFacets : 0);
  for (size_t k = 0; k < faces.size(); ++k)
    std::ranges::copy(found->pasFacets[k].anVertexIdx, faces[k].begin());
}
