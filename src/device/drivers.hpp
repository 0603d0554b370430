// The OpenCL drivers that a loader would miss by itself.
#pragma once

#include <filesystem>
#include <string>

namespace sphlume {

/// A loader that starts while this lives finds the system's drivers, those in OCL_ICD_FILENAMES, and those of
/// the Python environment that pip or conda has installed Sphlume in. Every loader reads the folder named in
/// OCL_ICD_VENDORS, so this makes one that lists them all. A user's own value of that is left as it is.
class AllDrivers {
 public:
  AllDrivers();
  AllDrivers(const AllDrivers&) = delete;
  AllDrivers& operator=(const AllDrivers&) = delete;
  ~AllDrivers();

 private:
  std::filesystem::path folder_;
};

/// What to install to get a driver for the CPU.
std::string cpu_driver_remedy();

}  // namespace sphlume
