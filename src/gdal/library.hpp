// GDAL(name) is that function of GDAL's C interface, which is the same in all its versions. A wheel carries
// no GDAL, and calls the one in rasterio's.
#pragma once

#ifdef SPHLUME_GDAL_OF_RASTERIO
namespace sphlume {
void* function_of_rasterio(const char* name);
}
#define GDAL(name) reinterpret_cast<decltype(&(name))>(sphlume::function_of_rasterio(#name))
#else
#define GDAL(name) name
#endif
