#include "device/drivers.hpp"

#include <dlfcn.h>
#include <spdlog/spdlog.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <set>
#include <sstream>
#include <vector>

#include "core/files.hpp"

namespace sphlume {
namespace {

namespace fs = std::filesystem;

constexpr bool is_in_python_environment = SPHLUME_IN_PYTHON_ENVIRONMENT;

std::string variable(const char* name, const char* otherwise = "") {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : otherwise;
}

void add_listed(const fs::path& vendors, std::vector<std::string>& libraries) {
  std::error_code unlisted;
  for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(vendors, unlisted), {})) {
    std::ifstream listing(file);
    if (std::string library; file.extension() == ".icd" && std::getline(listing, library))
      libraries.push_back(library);
  }
}

std::vector<std::string> drivers_outside_the_system() {
  std::vector<std::string> libraries;
  std::istringstream named(variable("OCL_ICD_FILENAMES"));
  for (std::string library; std::getline(named, library, ':');) {
    if (!library.empty()) libraries.push_back(library);
  }
  if (!is_in_python_environment) return libraries;
  // From ROOT/lib/python3.N/site-packages/sphlume/lib/sphlume.
  const fs::path root = module_path("../../../../../..").lexically_normal();
  add_listed(root / "etc/OpenCL/vendors", libraries);
  // Intel's wheel lists its driver there under the path at which it was built.
  const fs::path intel = root / "lib/libintelocl.so";
  if (std::error_code ignored; fs::exists(intel, ignored)) libraries.push_back(intel);
  return libraries;
}

}  // namespace

AllDrivers::AllDrivers() {
  std::vector<std::string> libraries = drivers_outside_the_system();
  if (libraries.empty() || !variable("OCL_ICD_VENDORS").empty()) return;
  add_listed(variable("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors"), libraries);
  std::string name = variable("TMPDIR", "/tmp") + "/sphlume-drivers-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    spdlog::warn(
        "Only the system's OpenCL drivers may be found, as '{}' cannot be made: {}. Name another folder in "
        "TMPDIR.",
        name, std::strerror(errno));
    return;
  }
  folder_ = name;
  // Of each name only the first that loads is taken. One driver would have its devices listed twice, and two
  // versions of PoCL would crash on each other's modules.
  std::set<std::string> taken;
  for (const std::string& library : libraries) {
    const std::string file = fs::path(library).filename();
    const std::string stem = file.substr(0, file.find(".so"));
    if (taken.contains(stem) || dlopen(library.c_str(), RTLD_LAZY) == nullptr) continue;
    taken.insert(stem);
    std::ofstream(folder_ / (stem + ".icd")) << library << '\n';
  }
  setenv("OCL_ICD_VENDORS", folder_.c_str(), 1);
}

AllDrivers::~AllDrivers() {
  if (folder_.empty()) return;
  unsetenv("OCL_ICD_VENDORS");
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string cpu_driver_remedy() {
  return std::string(is_in_python_environment ? R"(pip install "sphlume[cpu]", or )" : "") +
         "sudo apt install pocl-opencl-icd";
}

}  // namespace sphlume
