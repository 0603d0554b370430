// The module that reads rasters and triangulates points through GDAL. It is loaded only for a case that has
// such a terrain.
#include <cpl_conv.h>
#include <gdal.h>
#include <gdal_alg.h>
#include <gdal_frmts.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <memory>

#include "library.hpp"
#include "terrain/gdal_module.hpp"

namespace {

using sphlume::CellRange;
using sphlume::RasterHeader;

/// None of these can name a source of data elsewhere, as VRT and the drivers of web services do.
constexpr std::array<const char*, 5> drivers{"GTiff", "AAIGrid", "AIG", "EHdr", nullptr};

/// Keeps GDAL from printing while it lives.
struct Quiet {
  Quiet() { GDAL(CPLPushErrorHandler)(GDAL(CPLQuietErrorHandler)); }
  Quiet(const Quiet&) = delete;
  Quiet& operator=(const Quiet&) = delete;
  ~Quiet() { GDAL(CPLPopErrorHandler)(); }
};

/// Holds for this thread while it lives.
class Setting {
 public:
  Setting(const char* name, const char* value) : name_(name) {
    if (const char* before = GDAL(CPLGetThreadLocalConfigOption)(name, nullptr)) before_ = before;
    GDAL(CPLSetThreadLocalConfigOption)(name, value);
  }
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;
  ~Setting() { GDAL(CPLSetThreadLocalConfigOption)(name_, before_ ? before_->c_str() : nullptr); }

 private:
  const char* name_;
  std::optional<std::string> before_;
};

/// The files in its folder that GDAL may look at. It would open overviews and masks with any driver.
std::vector<std::string> side_files(const std::filesystem::path& path) {
  constexpr std::array endings{".tfw", ".tifw", ".tiffw", ".wld", ".hdr", ".prj", ".xml", ".adf"};
  std::vector<std::string> names{path.filename()};
  std::error_code unlisted;
  for (const auto& entry : std::filesystem::directory_iterator(path.parent_path(), unlisted)) {
    const std::filesystem::path& file = entry.path();
    const auto ends_in = [&](const char* ending) { return EQUAL(file.extension().c_str(), ending); };
    const bool is_own_mask =
        ends_in(".msk") && file.stem() == path.filename() &&
        GDAL(GDALIdentifyDriverEx)(file.c_str(), 0, nullptr, nullptr) == GDAL(GDALGetDriverByName)("GTiff");
    if (is_own_mask || std::ranges::any_of(endings, ends_in)) names.push_back(file.filename());
  }
  return names;
}

auto open_raster(const std::string& path) {
  const std::vector<std::string> names = side_files(path);
  std::vector<const char*> list(names.size() + 1);
  std::ranges::transform(names, list.begin(), [](const std::string& name) { return name.c_str(); });
  const auto close = [](GDALDatasetH raster) { GDAL(GDALClose)(raster); };
  return std::unique_ptr<void, decltype(close)>(GDAL(GDALOpenEx)(
      path.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, drivers.data(), nullptr, list.data()));
}

RasterHeader header_of(GDALDatasetH raster, int band) {
  RasterHeader header{.columns = GDAL(GDALGetRasterXSize)(raster),
                      .rows = GDAL(GDALGetRasterYSize)(raster),
                      .bands = GDAL(GDALGetRasterCount)(raster)};
  if (std::array<double, 6> transform{}; GDAL(GDALGetGeoTransform)(raster, transform.data()) == CE_None)
    header.transform = transform;
  const char* const meaning = GDAL(GDALGetMetadataItem)(raster, GDALMD_AREA_OR_POINT, nullptr);
  header.is_of_points = meaning != nullptr && EQUAL(meaning, GDALMD_AOP_POINT);
  OGRSpatialReferenceH system = GDAL(GDALGetSpatialRef)(raster);
  // One that is empty has no name.
  if (const char* name = system != nullptr ? GDAL(OSRGetName)(system) : nullptr) {
    char* unit = nullptr;
    header.system = name;
    header.is_in_degrees = GDAL(OSRIsGeographic)(system) != 0;
    header.plan_unit.metres = GDAL(OSRGetLinearUnits)(system, &unit);
    header.plan_unit.name = unit != nullptr ? unit : "";
  }
  if (band > header.bands) return header;
  GDALRasterBandH heights = GDAL(GDALGetRasterBand)(raster, band);
  header.height_unit = GDAL(GDALGetRasterUnitType)(heights);
  header.value_scale = GDAL(GDALGetRasterScale)(heights, nullptr);
  header.value_offset = GDAL(GDALGetRasterOffset)(heights, nullptr);
  return header;
}

template <class T>
bool read_cells(GDALRasterBandH band, const CellRange& cells, GDALDataType type, std::vector<T>& values) {
  values.resize(static_cast<size_t>(cells.columns) * cells.rows);
  return GDAL(GDALRasterIO)(band, GF_Read, cells.column, cells.row, cells.columns, cells.rows, values.data(),
                            cells.columns, cells.rows, type, 0, 0) == CE_None;
}

bool read_heights(GDALRasterBandH band, const CellRange& cells, std::vector<double>& heights) {
  std::vector<GByte> is_valid;
  if (!read_cells(band, cells, GDT_Float64, heights) ||
      !read_cells(GDAL(GDALGetMaskBand)(band), cells, GDT_Byte, is_valid))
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
  const Quiet quiet;
  GDAL(CPLErrorReset)();
  // Otherwise text is rounded to single precision, a vertical unit is left out, and the missing end of a raw
  // file reads as zeros.
  const Setting doubles("AAIGRID_DATATYPE", "Float64");
  const Setting vertical("GTIFF_REPORT_COMPD_CS", "YES");
  const Setting by_rows("GDAL_ONE_BIG_READ", "NO");
  GDAL(GDALRegister_GTiff)();
  GDAL(GDALRegister_AAIGrid)();
  GDAL(GDALRegister_AIGrid)();
  GDAL(GDALRegister_EHdr)();
  // With this before it, no absolute path starts as one of GDAL's virtual file systems does.
  const std::string local = "/." + path;
  const auto raster = open_raster(local);
  if (raster) {
    const CellRange cells = choose(header_of(raster.get(), band));
    if (read_heights(GDAL(GDALGetRasterBand)(raster.get(), band), cells, heights)) return true;
  }
  failure = GDAL(CPLGetLastErrorMsg)();
  const std::string name = std::filesystem::path(path).filename();
  for (size_t at = 0; (at = failure.find(local, at)) != std::string::npos;)
    failure.replace(at, local.size(), name);
  return false;
}

void sphlume_triangulate(const std::vector<double>& x, const std::vector<double>& y,
                         std::vector<std::array<std::uint32_t, 3>>& faces) {
  const Quiet quiet;
  const std::unique_ptr<GDALTriangulation, decltype(&GDALTriangulationFree)> found(
      GDAL(GDALTriangulationCreateDelaunay)(static_cast<int>(x.size()), x.data(), y.data()),
      GDAL(GDALTriangulationFree));
  faces.resize(found ? found->nFacets : 0);
  for (size_t k = 0; k < faces.size(); ++k)
    std::ranges::copy(found->pasFacets[k].anVertexIdx, faces[k].begin());
}
