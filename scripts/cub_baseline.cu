// Times CUB on the jobs of `sphlume bench`, in the same way: the median of the host's time for one call.
//
//   nvcc -O3 -arch=native scripts/cub_baseline.cu -o cub_baseline && ./cub_baseline
#include <thrust/device_vector.h>
#include <thrust/sequence.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cub/cub.cuh>
#include <random>
#include <vector>

/// `work(room, bytes)` is a call of CUB, which with no room says how much it needs.
template <class Work>
void report(const char* name, int count, Work work) {
  size_t bytes = 0;
  work(nullptr, bytes);
  thrust::device_vector<char> room(bytes);
  std::vector<double> times(200);
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    if (work(room.data().get(), bytes) != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) std::abort();
    time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::sort(times.begin(), times.end());
  std::printf("CUB %-6s%11d%12.4f ms\n", name, count, times[times.size() / 2]);
}

int main() {
  constexpr int sorted = 1 << 24, summed = 1 << 28;
  std::vector<unsigned> random(sorted);
  std::generate(random.begin(), random.end(), std::mt19937(1));
  thrust::device_vector<unsigned> keys(random), keys_out(sorted), perm(sorted), perm_out(sorted);
  thrust::sequence(perm.begin(), perm.end());
  report("radix", sorted, [&](void* room, size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(room, bytes, keys.data().get(), keys_out.data().get(),
                                           perm.data().get(), perm_out.data().get(), sorted);
  });

  thrust::device_vector<float> values(summed), total(1);
  thrust::sequence(values.begin(), values.end());
  report("sum", summed, [&](void* room, size_t& bytes) {
    return cub::DeviceReduce::Sum(room, bytes, values.data().get(), total.data().get(), summed);
  });
}
