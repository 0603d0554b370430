// The subcommands. Each returns the exit status.
#pragma once

#include "case/description.hpp"
#include "case/schema.hpp"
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
  bool resume = false;
  bool no_checkpoint = false;
  double checkpoint_every = 900;
  bool profile = false;
  bool no_frames = false;
  bool pipeline = false;
  bool opencl = false;
  bool expanded = false;
  bool trust = false;
  std::string picture;
};

int run_command(const Options& options);
int check_command(const Options& options);
int devices_command();
/// Lists the examples if `name` is empty.
int new_command(const std::string& name, const std::string& given_folder);
/// These take in the components of the file, if there is one.
int schema_command(const std::string& file);
int elements_command(const std::string& file);
std::string xml_schema(const Schema& schema);
/// Prints the reference page of the built-in tools, or of a plug-in's.
int tools_command(const std::optional<std::string>& plugin);

struct AquagpusphOptions {
  std::string input = "Input.xml";
  int dims = 3;
  std::string log_level = "13";
  std::string root;
};
int aquagpusph_command(const Options& options, const AquagpusphOptions& own);

struct BenchOptions {
  std::vector<std::string> only;
  std::vector<std::uint32_t> sizes{1 << 10, 1 << 16, 1 << 20, 1 << 24};
};
std::vector<std::string> bench_names();
int bench_command(const Options& options, const BenchOptions& bench);

/// Opens the device that the options ask for, and prints its name.
std::unique_ptr<Device> open_device(const Options& options);

/// Sets the case up as `check` does, and writes its first frame and its setup.json into an empty folder.
void write_initial_state(const CaseDescription& description, Device& device,
                         const std::filesystem::path& folder);

class CalcServer;
/// The count of each set, and of all.
std::string describe_particles(const CalcServer& server);
/// The device time of each tool since the timings were last taken.
void print_profile(Device& device, std::uint64_t step_count);

}  // namespace sphlume
