// libFuzzer's entry. The build defines TARGET.
#include <cstdint>

#include "targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  sphlume::TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
