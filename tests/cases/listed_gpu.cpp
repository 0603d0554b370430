// An OpenCL driver whose one GPU can be listed and chosen, and runs nothing.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_icd.h>

#include <cstring>
#include <string_view>

namespace {

/// The platform and the device are one object, which starts with the table of its functions.
void* object();

cl_int answer(std::string_view bytes, size_t room, void* to, size_t* size) {
  if (size != nullptr) *size = bytes.size();
  if (to != nullptr) bytes.copy(static_cast<char*>(std::memset(to, 0, room)), room);
  return CL_SUCCESS;
}

cl_int answer(const char* text, size_t room, void* to, size_t* size) {
  return answer({text, std::strlen(text) + 1}, room, to, size);
}

template <class Handle>
cl_int list(cl_uint /*room*/, Handle* to, cl_uint* count) {
  if (count != nullptr) *count = 1;
  if (to != nullptr) *to = static_cast<Handle>(object());
  return CL_SUCCESS;
}

cl_int platform_info(cl_platform_id /*platform*/, cl_platform_info what, size_t room, void* to,
                     size_t* size) {
  if (what == CL_PLATFORM_EXTENSIONS) return answer("cl_khr_icd", room, to, size);
  return answer(what == CL_PLATFORM_VERSION ? "OpenCL 1.2 " : "Listed", room, to, size);
}

cl_int device_info(cl_device_id /*device*/, cl_device_info what, size_t room, void* to, size_t* size) {
  if (what == CL_DEVICE_NAME) return answer("Listed GPU", room, to, size);
  if (what == CL_DEVICE_PLATFORM) return list(1, static_cast<cl_platform_id*>(to), nullptr);
  const cl_ulong number = what == CL_DEVICE_TYPE ? CL_DEVICE_TYPE_GPU : 1;
  return answer({reinterpret_cast<const char*>(&number), sizeof number}, room, to, size);
}

cl_int devices(cl_platform_id /*platform*/, cl_device_type type, cl_uint room, cl_device_id* to,
               cl_uint* count) {
  return (type & CL_DEVICE_TYPE_GPU) != 0 ? list(room, to, count) : CL_DEVICE_NOT_FOUND;
}

cl_int keep(cl_device_id /*device*/) { return CL_SUCCESS; }

void* object() {
  static const cl_icd_dispatch table{.clGetPlatformInfo = platform_info,
                                     .clGetDeviceIDs = devices,
                                     .clGetDeviceInfo = device_info,
                                     .clRetainDevice = keep,
                                     .clReleaseDevice = keep};
  static const cl_icd_dispatch* start = &table;
  return &start;
}

}  // namespace

extern "C" void* clGetExtensionFunctionAddress(const char* name) {
  if (std::string_view(name) == "clGetPlatformInfo") return reinterpret_cast<void*>(platform_info);
  return std::string_view(name) == "clIcdGetPlatformIDsKHR" ? reinterpret_cast<void*>(list<cl_platform_id>)
                                                            : nullptr;
}
