#include "device/device.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

#include "core/error.hpp"
#include "core/files.hpp"
#include "device/opencl.hpp"

namespace sphlume {
namespace {

constexpr std::string_view nvidia = "NVIDIA CUDA", intel_cpu = "Intel(R) OpenCL";

/// Runs OpenCL calls, and turns their failure into one that a user can act on.
template <class Calls>
auto guarded(Calls calls) {
  try {
    return calls();
  } catch (const cl::Error& error) {
    const bool memory =
        error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE || error.err() == CL_OUT_OF_HOST_MEMORY;
    throw RunError(fmt::format("{} failed with OpenCL error {}.{}", error.what(), error.err(),
                               memory ? " The device is out of memory: use a larger spacing." : ""));
  }
}

constexpr const char* small_kernels = R"(
__kernel void any_kernel() {}
__kernel void find_address(__global uchar* buffer, __global ulong* address) { *address = (size_t)buffer; })";

constexpr size_t pinned_bytes = 4096;

}  // namespace

struct Buffer::Handle {
  cl::Buffer buffer;
  /// On the device, once a kernel has taken that.
  std::uint64_t address = 0;
};

struct Kernel::Handle {
  cl::Kernel kernel;
  std::vector<Parameter> parameters;
  /// Both are set while it takes buffers by their addresses.
  Device* by_address_on = nullptr;
  std::shared_ptr<const ProgramSource> source;
};

struct Device::State {
  cl::Context context;
  cl::CommandQueue queue;
  std::shared_ptr<size_t> bytes = std::make_shared<size_t>(0);
  size_t peak_bytes = 0;
  std::map<std::string, Compiled> programs;
  /// Page-locked host memory, into which a GPU reads a few numbers sooner.
  cl::Buffer pinned;
  void* landing = nullptr;
  Program small_kernels;
  Buffer found_address;

  bool profile = false;
  size_t account = 0;
  std::vector<std::pair<std::string, Timing>> timings{{"set-up", {}}};
  std::vector<std::pair<size_t, cl::Event>> pending;

  cl::Event* event() { return profile ? &pending.emplace_back(account, cl::Event()).second : nullptr; }

  /// Call only when the queue is empty.
  void collect() {
    for (const auto& [charged, done] : pending) {
      const auto nanoseconds = done.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                               done.getProfilingInfo<CL_PROFILING_COMMAND_START>();
      timings[charged].second.seconds += 1e-9 * static_cast<double>(nanoseconds);
      ++timings[charged].second.launches;
    }
    pending.clear();
  }

  void enqueue(const cl::Kernel& kernel, size_t first, size_t count, const cl::NDRange& group) {
    if (count == 0) return;
    guarded([&] { queue.enqueueNDRangeKernel(kernel, first, count, group, nullptr, event()); });
  }
};

void Kernel::start_binding() {
  next_ = 0;
  Device* device = handle_->by_address_on;
  if (device == nullptr || device->has_addresses()) return;
  ProgramSource source = *handle_->source;
  source.takes_addresses = false;
  *handle_ = *device->program_from(source, device->has_cheap_binaries()).at(name()).handle_;
}

void Kernel::add(const Buffer& buffer) {
  if (!buffer.handle_) return add_bytes(nullptr, sizeof(cl_mem));
  guarded([&] { handle_->kernel.setArg(next_++, buffer.handle_->buffer); });
}

void Kernel::add_addressable(const Buffer& buffer) {
  if (handle_->by_address_on == nullptr) return add(buffer);
  add(handle_->by_address_on->address_of(buffer));
}

void Kernel::add_bytes(const void* value, size_t bytes) {
  guarded([&] { handle_->kernel.setArg(next_++, bytes, value); });
}

std::string Kernel::name() const { return handle_->kernel.getInfo<CL_KERNEL_FUNCTION_NAME>(); }

const std::vector<Parameter>& Kernel::parameters() const { return handle_->parameters; }

Device::Device(const DeviceInfo& info, Loops loops, bool profile)
    : info_(info), loops_(loops), state_(std::make_unique<State>()) {
  guarded([&] {
    const cl::Device device = opencl_device(info);
    state_->context = cl::Context(device);
    state_->queue = cl::CommandQueue(state_->context, device, profile ? CL_QUEUE_PROFILING_ENABLE : 0);
  });
  state_->profile = profile;
  if (loops == Loops::cpu) return;
  guarded([&] {
    state_->pinned = cl::Buffer(state_->context, CL_MEM_ALLOC_HOST_PTR, pinned_bytes);
    state_->landing =
        state_->queue.enqueueMapBuffer(state_->pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, pinned_bytes);
  });
  // OpenCL 1.2 tells the width of a warp only through a kernel.
  state_->small_kernels = program_from({small_kernels}, true);
  const Kernel& any = state_->small_kernels.at("any_kernel");
  const size_t width = guarded([&] {
    return any.handle_->kernel.getWorkGroupInfo<CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE>(
        opencl_device(info));
  });
  if (width >= 64 && info.platform_name != nvidia) warp_size_ = 64;
}

// PoCL compiles in its worker threads, which must be idle before the process unloads LLVM.
Device::~Device() {
  if (state_->landing != nullptr)
    clEnqueueUnmapMemObject(state_->queue(), state_->pinned(), state_->landing, 0, nullptr, nullptr);
  clFinish(state_->queue());
}

std::uint32_t Device::warp_group_size() const {
  return loops_ == Loops::cpu ? 1 : info_.platform_name == nvidia ? 4 * warp_size_ : warp_size_;
}

/// PoCL gains nothing by it, but lets a machine with no GPU test what NVIDIA's will run.
bool Device::is_nvidia_or_stands_in() const {
  return loops_ == Loops::gpu &&
         (info_.platform_name == nvidia || (info_.platform_name == pocl && info_.kind == DeviceKind::cpu));
}

bool Device::has_addresses() const {
  return is_nvidia_or_stands_in() &&
         state_->peak_bytes <= std::min<size_t>(info_.memory / 4, size_t{4} << 30);
}

std::uint64_t Device::address_of(const Buffer& buffer) {
  if (!buffer.handle_) return 0;
  std::uint64_t& address = buffer.handle_->address;
  if (address != 0) return address;
  reserve(state_->found_address, sizeof address);
  launch(state_->small_kernels.at("find_address").with(buffer, state_->found_address), 1, 1);
  return address = download<std::uint64_t>(state_->found_address, 1).front();
}

size_t Device::groups_for(size_t items) const {
  const bool gpu = loops_ == Loops::gpu;
  const size_t items_per_group = gpu ? group_size() : 2048;
  return std::clamp<size_t>((items + items_per_group - 1) / items_per_group, 1, gpu ? 2048 : 256);
}

Buffer Device::allocate(size_t bytes) {
  if (bytes > info_.largest_buffer || *state_->bytes + bytes > info_.memory) {
    throw RunError(fmt::format(
        "{} is out of memory: {:.0f} MB more are wanted, with {:.0f} of {:.0f} MB in use and at most {:.0f} "
        "MB "
        "to a buffer. Use a larger spacing.",
        info_.name, 1e-6 * static_cast<double>(bytes), 1e-6 * static_cast<double>(*state_->bytes),
        1e-6 * static_cast<double>(info_.memory), 1e-6 * static_cast<double>(info_.largest_buffer)));
  }
  const cl::Buffer memory =
      guarded([&] { return cl::Buffer(state_->context, CL_MEM_READ_WRITE, std::max<size_t>(bytes, 64)); });
  Buffer buffer;
  buffer.bytes_ = bytes;
  buffer.handle_.reset(new Buffer::Handle{memory},
                       [in_use = state_->bytes, bytes, queue = state_->queue](Buffer::Handle* handle) {
                         // The driver does not know which of the kernels in the queue have the address.
                         if (handle->address != 0) clFinish(queue());
                         *in_use -= bytes;
                         delete handle;
                       });
  *state_->bytes += bytes;
  state_->peak_bytes = std::max(state_->peak_bytes, *state_->bytes);
  return buffer;
}

void Device::reserve(Buffer& buffer, size_t bytes) {
  if (buffer.handle_ && buffer.bytes_ >= bytes) return;
  constexpr size_t small = 4 << 20;
  const bool grows = buffer.handle_ && bytes < small;
  buffer = {};
  buffer = allocate(grows ? bytes + bytes / 2 : bytes);
}

void Device::make_room(Buffer& buffer, size_t bytes) {
  if (!buffer.handle_ || buffer.bytes_ < bytes) reserve(buffer, bytes + bytes / 8);
}

size_t Device::peak_bytes() const { return state_->peak_bytes; }

void Device::write(const Buffer& to, std::span<const std::byte> from, size_t offset) {
  if (from.empty()) return;
  guarded([&] {
    state_->queue.enqueueWriteBuffer(to.handle_->buffer, CL_TRUE, offset, from.size(), from.data());
  });
}

void Device::read(const Buffer& from, std::span<std::byte> to, size_t offset) {
  if (to.empty()) return;
  guarded([&] {
    const bool lands = state_->landing != nullptr && to.size() <= pinned_bytes;
    cl::Event done;
    state_->queue.enqueueReadBuffer(from.handle_->buffer, CL_FALSE, offset, to.size(),
                                    lands ? state_->landing : to.data(), nullptr, &done);
    done.wait();
    if (lands) std::memcpy(to.data(), state_->landing, to.size());
    state_->collect();
  });
}

// NVIDIA's driver fails past 2^31 copies of a pattern, so the pattern is as wide as can be.
void Device::zero(const Buffer& buffer, size_t bytes) {
  static constexpr std::array<std::byte, 128> zeros{};
  const size_t width = std::gcd(bytes, zeros.size());
  fill(buffer, std::span(zeros).first(width), bytes / width);
}

void Device::fill(const Buffer& buffer, std::span<const std::byte> value, size_t count, size_t offset) {
  if (count == 0) return;
  if (!std::has_single_bit(value.size())) {
    // OpenCL repeats only patterns whose size is a power of two.
    std::vector<std::byte> all(count * value.size());
    for (size_t k = 0; k < all.size(); ++k) all[k] = value[k % value.size()];
    return write(buffer, all, offset);
  }
  guarded([&] {
    cl::Event* timed = state_->event();
    const cl_int status =
        clEnqueueFillBuffer(state_->queue(), buffer.handle_->buffer(), value.data(), value.size(), offset,
                            count * value.size(), 0, nullptr, timed != nullptr ? &(*timed)() : nullptr);
    if (status != CL_SUCCESS) throw cl::Error(status, "clEnqueueFillBuffer");
  });
}

void Device::copy(const Buffer& from, const Buffer& to, size_t bytes, size_t from_offset, size_t to_offset) {
  if (bytes == 0 || from.handle_ == to.handle_) return;
  guarded([&] {
    state_->queue.enqueueCopyBuffer(from.handle_->buffer, to.handle_->buffer, from_offset, to_offset, bytes,
                                    nullptr, state_->event());
  });
}

void Device::copy_rows(const Rows& from, const Rows& to, size_t count) {
  if (count == 0 || from.pitch == to.pitch)
    return copy(from.buffer, to.buffer, count * from.pitch, from.first * from.pitch, to.first * to.pitch);
  guarded([&] {
    state_->queue.enqueueCopyBufferRect(
        from.buffer.handle_->buffer, to.buffer.handle_->buffer, {0, from.first, 0}, {0, to.first, 0},
        {std::min(from.pitch, to.pitch), count, 1}, from.pitch, 0, to.pitch, 0, nullptr, state_->event());
  });
}

Program Device::build(const std::string& source, const std::vector<std::string>& defines) {
  return program_from(whole_source(source, defines), true);
}

Program Device::build_addressable(const std::string& source) {
  return program_from(addressable_source(source, {}), true);
}

Program Device::build_generated(const std::string& source, const std::map<std::string, std::string>& kernels,
                                const std::vector<std::string>& defines) {
  ProgramSource whole = addressable_source(source, defines);
  if (has_cheap_binaries() || kernels.empty()) {
    for (const auto& [name, text] : kernels) whole.text += text;
    return program_from(whole, has_cheap_binaries());
  }
  Program program;
  for (const auto& [text, names] : find_programs(whole, kernels)) {
    const Program part = program_from(
        {.text = text, .options = whole.options, .takes_addresses = whole.takes_addresses}, false);
    for (const std::string& name : names) program[name] = part.at(name);
  }
  return program;
}

Program Device::build_inspectable(const std::string& source, const std::vector<std::string>& defines) {
  ProgramSource whole = whole_source(source, defines);
  whole.options += " -cl-kernel-arg-info";
  return program_from(whole, false);
}

Program Device::build_foreign(const ProgramSource& source) {
  return program_from(source, has_cheap_binaries());
}

// To hand out a binary, PoCL compiles every kernel once more, for groups of any size, which triples the time.
// It has a cache of its own, though that is slower to look in.
bool Device::has_cheap_binaries() const { return info_.platform_name != pocl; }

ProgramSource Device::whole_source(const std::string& source, const std::vector<std::string>& defines) const {
  std::string options = fmt::format("-cl-std=CL1.2 -w -DGROUP={} -DWARP_ITEMS={} -DWARP_GROUP={}",
                                    group_size(), warp_size_, warp_group_size());
  if (info_.platform_name == nvidia) options += " -DNVIDIA";
  // Its own is off by up to 3e-4, where PoCL's loses only the last bit.
  if (info_.platform_name == intel_cpu) options += " -Dnative_recip(x)=(1/(x))";
  if (info_.has_double) options += " -DHAS_DOUBLE";
  for (const std::string& define : defines) options += " -D" + define;
  return {read_resource("kernels/prelude.cl") + source, options};
}

ProgramSource Device::addressable_source(const std::string& source,
                                         const std::vector<std::string>& defines) const {
  ProgramSource whole = whole_source(source, defines);
  whole.takes_addresses = wants_addresses_ && has_addresses();
  return whole;
}

Program Device::program_from(ProgramSource source, bool is_kept) {
  const auto as_given = source.takes_addresses ? std::make_shared<const ProgramSource>(source) : nullptr;
  if (source.takes_addresses) source.options += " -DBY_ADDRESS";
  return guarded([&] {
    Compiled& compiled =
        state_->programs[fmt::format("{} {} {}", source.fingerprint, source.options, source.text)];
    if (compiled.program() == nullptr) {
      const BuildLock lock(source);
      compiled = (is_kept ? compile_cached : compile)(state_->context, source);
    }
    Program program = kernels_of(compiled);
    if (!source.takes_addresses) return program;
    for (auto& [name, kernel] : program) {
      kernel.handle_->by_address_on = this;
      kernel.handle_->source = as_given;
    }
    return program;
  });
}

Program Device::kernels_of(const Compiled& compiled) {
  std::vector<cl::Kernel> kernels;
  if (compiled.program.getInfo<CL_PROGRAM_NUM_KERNELS>() > 0)
    cl::Program(compiled.program).createKernels(&kernels);
  Program program;
  for (const cl::Kernel& each : kernels) {
    Kernel kernel;
    kernel.handle_ = std::make_shared<Kernel::Handle>(Kernel::Handle{.kernel = each});
    if (compiled.parameters.contains(kernel.name()))
      kernel.handle_->parameters = compiled.parameters.at(kernel.name());
    program[kernel.name()] = kernel;
  }
  return program;
}

size_t Device::largest_group(const Kernel& kernel) const {
  const cl::Device device = state_->queue.getInfo<CL_QUEUE_DEVICE>();
  const cl::Kernel& own = kernel.handle_->kernel;
  if (own.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device) > info_.local_memory) return 0;
  return own.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device);
}

void Device::launch(const Kernel& kernel, size_t groups, size_t size, size_t skipped) {
  state_->enqueue(kernel.handle_->kernel, skipped * size, groups * size, size);
}

void Device::launch_exactly(const Kernel& kernel, size_t count) {
  // A driver left to itself gives a prime count groups of one, so only the remainder gets them.
  constexpr size_t group = 64;
  const size_t whole = count / group * group;
  state_->enqueue(kernel.handle_->kernel, 0, whole, group);
  state_->enqueue(kernel.handle_->kernel, whole, count - whole, 1);
}

void Device::flush() {
  guarded([&] { state_->queue.flush(); });
}

void Device::finish() {
  guarded([&] {
    state_->queue.finish();
    state_->collect();
  });
}

std::string Device::charge_to(const std::string& label) {
  if (!state_->profile) return {};
  auto& timings = state_->timings;
  const size_t former = state_->account;
  state_->account =
      std::ranges::find(timings, label, [](const auto& row) { return row.first; }) - timings.begin();
  if (state_->account == timings.size()) timings.emplace_back(label, Timing{});
  return timings[former].first;
}

std::vector<std::pair<std::string, Timing>> Device::take_timings() {
  finish();
  auto taken = std::exchange(state_->timings, {{"set-up", {}}});
  state_->account = 0;
  std::erase_if(taken, [](const auto& row) { return row.second.launches == 0; });
  return taken;
}

}  // namespace sphlume
