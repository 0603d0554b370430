#include "core/parallel.hpp"

#include <algorithm>
#include <future>
#include <thread>
#include <vector>

namespace sphlume {

void share_out(size_t count, const std::function<void(size_t, size_t)>& work) {
  const size_t parts = std::min<size_t>(count / 1024, std::thread::hardware_concurrency()) + 1;
  std::vector<std::future<void>> running(parts);
  for (size_t k = 0; k < parts; ++k)
    running[k] = std::async(std::launch::async, work, count * k / parts, count * (k + 1) / parts);
  for (std::future<void>& part : running) part.get();
}

}  // namespace sphlume
