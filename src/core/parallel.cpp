#include "core/parallel.hpp"

#include <sched.h>

#include <atomic>
#include <future>
#include <mutex>
#include <thread>

namespace sphlume {

size_t thread_count() {
  cpu_set_t cores;
  // This fails on a machine with more cores than the set has room for.
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                         : std::thread::hardware_concurrency();
}

void parallel_for(size_t count, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  std::mutex failing;
  size_t first_failed = count;
  std::exception_ptr failure;
  // Tasks are taken in order, so when one fails, all before it have been begun.
  const auto take_tasks = [&] {
    for (size_t k = next++; k < count; k = next++) {
      try {
        work(k);
      } catch (...) {
        next = count;
        const std::scoped_lock lock(failing);
        if (k > first_failed) return;
        first_failed = k;
        failure = std::current_exception();
      }
    }
  };
  std::vector<std::future<void>> others(count > 1 ? std::min(count, thread_count()) - 1 : 0);
  for (std::future<void>& other : others) other = std::async(std::launch::async, take_tasks);
  take_tasks();
  for (std::future<void>& other : others) other.get();
  if (failure) std::rethrow_exception(failure);
}

void share_out(size_t count, const std::function<void(size_t, size_t)>& work, size_t block_size) {
  parallel_for((count + block_size - 1) / block_size,
               [&](size_t block) { work(block * block_size, std::min(count, (block + 1) * block_size)); });
}

}  // namespace sphlume
