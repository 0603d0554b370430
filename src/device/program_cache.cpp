// Compiling programs, and keeping their binaries between runs.
#include <fcntl.h>
#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <sys/file.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "core/files.hpp"
#include "device/cache_folders.hpp"
#include "device/device.hpp"
#include "device/opencl.hpp"

namespace sphlume {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Parameter, name, type, is_pointer, is_const, is_local)

namespace {

namespace fs = std::filesystem;

std::string checksum(std::string_view bytes) {
  return fmt::format("{:016x}", std::hash<std::string_view>{}(bytes));
}

/// An entry is its whole key, a checksum and what that covers: drivers crash on a damaged binary.
std::string content_of(const fs::path& entry, const std::string& key) {
  std::error_code ignored;
  if (!fs::is_regular_file(entry, ignored)) return {};
  const std::string whole = read_file(entry, {"the program cache"});
  std::string content = whole.substr(std::min(key.size() + checksum("").size(), whole.size()));
  return whole.starts_with(key + checksum(content)) ? content : "";
}

/// Drivers break on a folder whose name has a space or an accent, so they are given its descriptor.
class IncludeFolders {
 public:
  explicit IncludeFolders(const std::vector<fs::path>& folders) {
    for (const fs::path& folder : folders) open_[open(folder.c_str(), O_PATH | O_DIRECTORY)] = folder;
    for (const fs::path& folder : folders) {
      for (const auto& [descriptor, path] : open_) options += path == folder ? " -I" + alias(descriptor) : "";
    }
  }
  IncludeFolders(const IncludeFolders&) = delete;
  IncludeFolders& operator=(const IncludeFolders&) = delete;
  ~IncludeFolders() {
    for (const auto& [descriptor, folder] : open_) close(descriptor);
  }

  [[nodiscard]] std::string with_true_names(std::string log) const {
    for (const auto& [descriptor, folder] : open_) {
      const std::string name = alias(descriptor) + "/";
      for (size_t at = 0; (at = log.find(name, at)) != std::string::npos; ++at)
        log.replace(at, name.size() - 1, folder.string());
    }
    return log;
  }

  std::string options;

 private:
  static std::string alias(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }
  std::map<int, fs::path> open_;
};

std::vector<Parameter> parameters_of(const cl::Kernel& kernel) {
  std::vector<Parameter> all;
  for (cl_uint k = 0; k < kernel.getInfo<CL_KERNEL_NUM_ARGS>(); ++k) {
    const auto space = kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(k);
    const std::string type = kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(k);
    all.push_back(
        {.name = kernel.getArgInfo<CL_KERNEL_ARG_NAME>(k),
         .type = type.substr(0, type.find('*')),
         .is_pointer = space != CL_KERNEL_ARG_ADDRESS_PRIVATE,
         .is_const = (kernel.getArgInfo<CL_KERNEL_ARG_TYPE_QUALIFIER>(k) & CL_KERNEL_ARG_TYPE_CONST) != 0,
         .is_local = space == CL_KERNEL_ARG_ADDRESS_LOCAL});
  }
  return all;
}

/// Nothing if there is no such entry or it is of no use. A driver may refuse a binary that has its own name
/// and version, if that was made on another machine or before an update.
std::optional<Compiled> load(const fs::path& entry, const std::string& key, const cl::Context& context,
                             const std::string& options) {
  try {
    const std::string content = content_of(entry, key);
    if (content.empty()) return std::nullopt;
    // A line with the parameters, and then the binary.
    const auto end_of_line = std::ranges::find(content, '\n');
    const std::vector<unsigned char> binary(end_of_line + 1, content.end());
    Compiled compiled{cl::Program(context, context.getInfo<CL_CONTEXT_DEVICES>(), {binary}),
                      nlohmann::json::parse(content.begin(), end_of_line)};
    compiled.program.build(options.c_str());
    spdlog::debug("Program {} came from the cache", entry.string());
    return compiled;
  } catch (const std::exception& error) {
    spdlog::debug("Program {} of the cache is of no use: {}", entry.string(), error.what());
    return std::nullopt;
  }
}

/// The fault may be the machine's and not the code's.
[[noreturn]] void explain_failure(const std::string& log, const cl::Device& device) {
  const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
  // An error in the code comes with its line.
  if (platform.getInfo<CL_PLATFORM_NAME>() == pocl && !std::regex_search(log, std::regex(R"(:\d+:\d+:)"))) {
    if (const auto fault = pocl_cache_fault()) throw RunError(*fault);
  }
  if (device.getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>() == 0 &&
      std::regex_search(log, std::regex(R"(fp64|double\d*\b)", std::regex::icase)))
    throw NoDoubleError(device.getInfo<CL_DEVICE_NAME>(), log);
  throw BuildError(log);
}

}  // namespace

/// Where there is no cache to write in, it holds nothing.
BuildLock::BuildLock(const ProgramSource& source) {
  const fs::path folder = program_cache_folder() / "locks";
  std::error_code ignored;
  fs::create_directories(folder, ignored);
  file_ = open((folder / checksum(source.options + source.text).substr(0, 2)).c_str(),
               O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  flock(file_, LOCK_EX);
}

BuildLock::~BuildLock() { close(file_); }

Compiled compile(const cl::Context& context, const ProgramSource& source) {
  Compiled compiled{cl::Program(context, source.text), {}};
  const IncludeFolders folders(source.include_folders);
  // NVIDIA's own cache does not look at included files.
  const std::string stamp =
      source.fingerprint != 0 ? fmt::format(" -DSPHLUME_INCLUDED={}", source.fingerprint) : "";
  try {
    compiled.program.build((source.options + folders.options + stamp).c_str());
  } catch (const cl::BuildError& error) {
    const auto [device, log] = error.getBuildLog().front();
    explain_failure(folders.with_true_names(log), device);
  }
  std::vector<cl::Kernel> kernels;
  if (source.options.find("-cl-kernel-arg-info") != std::string::npos &&
      compiled.program.getInfo<CL_PROGRAM_NUM_KERNELS>() > 0)
    compiled.program.createKernels(&kernels);
  for (const cl::Kernel& kernel : kernels)
    compiled.parameters[kernel.getInfo<CL_KERNEL_FUNCTION_NAME>()] = parameters_of(kernel);
  return compiled;
}

Compiled compile_cached(const cl::Context& context, const ProgramSource& source) {
  const cl::Device device = context.getInfo<CL_CONTEXT_DEVICES>().front();
  const std::string key = fmt::format(
      "{}\n{}\n{}\n{}\n{}\n{}\n", device.getInfo<CL_DEVICE_NAME>(), device.getInfo<CL_DEVICE_VERSION>(),
      device.getInfo<CL_DRIVER_VERSION>(), source.options, source.fingerprint, source.text);
  const fs::path entry = program_cache_folder() / (checksum(key) + ".bin");

  if (std::optional<Compiled> cached = load(entry, key, context, source.options)) return *cached;

  Compiled compiled = compile(context, source);
  const auto binaries = compiled.program.getInfo<CL_PROGRAM_BINARIES>();
  const std::string content = nlohmann::json(compiled.parameters).dump() + "\n" +
                              std::string(binaries.front().begin(), binaries.front().end());
  try {
    fs::create_directories(entry.parent_path());
    replace_file(entry, key + checksum(content) + content);
    spdlog::debug("Program {} was compiled", entry.string());
  } catch (const std::runtime_error& error) {
    spdlog::debug("A program was compiled but not cached: {}", error.what());
  }
  return compiled;
}

/// A kernel's entry is the text of its program. The kernels of one program are links to one file.
std::map<std::string, std::vector<std::string>> find_programs(
    const ProgramSource& head, const std::map<std::string, std::string>& kernels) {
  const std::string key = head.options + "\n" + head.text;
  const auto entry_of = [&](const std::string& name) {
    return program_cache_folder() / (checksum(key + name) + ".cl");
  };
  // Ranks that start together must agree on what is new.
  const BuildLock lock(head);
  std::map<std::string, std::vector<std::string>> programs;
  std::vector<std::string> new_names;
  std::string new_texts;
  for (const auto& [name, text] : kernels) {
    if (const std::string earlier = content_of(entry_of(name), key);
        earlier.find(text) != std::string::npos) {
      programs[head.text + earlier].push_back(name);
    } else {
      new_names.push_back(name);
      new_texts += text;
    }
  }
  if (new_names.empty()) return programs;
  programs[head.text + new_texts] = new_names;
  try {
    replace_file(entry_of(new_names.front()), key + checksum(new_texts) + new_texts);
    for (const std::string& name : std::span(new_names).subspan(1)) {
      fs::remove(entry_of(name));
      fs::create_hard_link(entry_of(new_names.front()), entry_of(name));
    }
  } catch (const std::runtime_error& error) {
    spdlog::debug("The kernels of a program were not noted in the cache: {}", error.what());
  }
  return programs;
}

}  // namespace sphlume
