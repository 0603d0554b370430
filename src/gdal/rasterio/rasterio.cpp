// The GDAL in rasterio's wheel. Its functions are looked up one by one: if they were made global, so would
// be those of its HDF5, in place of h5py's.
#include <dlfcn.h>
#include <pybind11/pybind11.h>

#include <atomic>

#include "../library.hpp"

namespace {

namespace py = pybind11;

/// One of its extension modules, through which `dlsym` reaches the libraries that they need.
std::atomic<void*> extension = nullptr;

}  // namespace

/// The import also tells GDAL where its tables of coordinate systems are.
extern "C" [[gnu::visibility("default")]] void sphlume_prepare(std::string& failure) {
  const py::gil_scoped_acquire lock;
  try {
    const py::object file = py::module_::import("rasterio._base").attr("__file__");
    const auto path = py::module_::import("os").attr("fsencode")(file).cast<std::string>();
    extension = dlopen(path.c_str(), RTLD_LAZY);
  } catch (const py::error_already_set& error) {
    failure = py::str(error.value()).cast<std::string>() + R"(. To get it: pip install "sphlume[terrain]")";
  }
}

void* sphlume::function_of_rasterio(const char* name) { return dlsym(extension, name); }
