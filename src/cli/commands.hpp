// The subcommands. Each returns the exit status.
#pragma once

#include "case/description.hpp"
#include "device/device.hpp"

namespace sphlume {

struct Options {
  std::string case_file;
  std::string folder;
  Overrides overrides;
  std::string device;
  std::string loops;  ///< "gpu", "cpu", or empty for the device's own
  bool plain = false;
  bool overwrite = false;
  bool profile = false;
  bool pipeline = false;
};

int run_command(const Options& options);
int check_command(const Options& options);
int devices_command();

/// Opens the device that the options ask for, and prints its name.
std::unique_ptr<Device> open_device(const Options& options);

class CalcServer;
/// The count of each set, and of all.
std::string describe_particles(const CalcServer& server);

}  // namespace sphlume
