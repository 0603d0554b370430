// Preloaded, this gives the real OpenCL driver the trait of another machine's that MOCK_DRIVER names:
//
//   accelerator      the first device is one
//   no-double        no device has double precision
//   wide-warps       it runs 64 work-items in step, as AMD's cards do
//   bad-binary       a program cannot be made from a binary
//   unbuilt-binary   it can, but then does not build
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <cstdlib>
#include <string>
#include <utility>

namespace {

bool mocks(const std::string& trait) {
  const char* chosen = std::getenv("MOCK_DRIVER");
  return chosen != nullptr && chosen == trait;
}

cl_program last_from_binary = nullptr;

}  // namespace

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

// OpenCL's header names the parameters at greater length.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value, size_t* length) {
  static cl_device_id first = device;
  const cl_int status = REAL(clGetDeviceInfo)(device, name, size, value, length);
  if (value == nullptr) return status;
  if (name == CL_DEVICE_TYPE && device == first && mocks("accelerator"))
    *static_cast<cl_device_type*>(value) = CL_DEVICE_TYPE_ACCELERATOR;
  if (name == CL_DEVICE_DOUBLE_FP_CONFIG && mocks("no-double")) *static_cast<cl_device_fp_config*>(value) = 0;
  return status;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                                size_t size, void* value, size_t* length) {
  const cl_int status = REAL(clGetKernelWorkGroupInfo)(kernel, device, name, size, value, length);
  if (value != nullptr && name == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE && mocks("wide-warps"))
    *static_cast<size_t*>(value) = 64;
  return status;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts,
                                     const size_t* lengths, cl_int* status) {
  std::string source;
  if (mocks("no-double")) {
    for (const char* width : {"", "2", "3", "4", "8", "16"})
      source +=
          std::string("#define double") + width + " _Pragma(\"GCC error \\\"requires cl_khr_fp64\\\"\")\n";
    source += "#line 1\n";
  }
  for (cl_uint k = 0; k < count; ++k) source.append(texts[k], lengths[k]);
  const char* whole = source.c_str();
  return REAL(clCreateProgramWithSource)(context, 1, &whole, nullptr, status);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                                     const size_t* lengths, const unsigned char** binaries, cl_int* statuses,
                                     cl_int* status) {
  if (mocks("bad-binary")) {
    *status = CL_INVALID_BINARY;
    return nullptr;
  }
  last_from_binary =
      REAL(clCreateProgramWithBinary)(context, count, devices, lengths, binaries, statuses, status);
  return last_from_binary;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      void (*notify)(cl_program, void*), void* data) {
  if (std::exchange(last_from_binary, nullptr) == program && mocks("unbuilt-binary"))
    return CL_BUILD_PROGRAM_FAILURE;
  return REAL(clBuildProgram)(program, count, devices, options, notify, data);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
