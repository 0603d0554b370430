// `bench`: checks each primitive against its plain twin, and times it.
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <random>

#include "cli/commands.hpp"
#include "core/stopwatch.hpp"
#include "primitives/permute.hpp"
#include "primitives/plain.hpp"
#include "primitives/reduction.hpp"
#include "primitives/scan.hpp"
#include "primitives/sort.hpp"

namespace sphlume {
namespace {

using Words = std::vector<std::uint32_t>;

struct Result {
  double seconds = 0;
  double host_seconds = 0;
  bool right = false;
};

Words random_words(size_t count) {
  Words words(count);
  std::ranges::generate(words, std::mt19937(1));
  return words;
}

/// The median over half a second of runs, after one that compiles. `reset` is not timed.
double device_seconds(
    Device& device, const std::function<void()>& work, const std::function<void()>& reset = [] {}) {
  std::vector<double> times;
  for (double spent = 0; times.size() < 4 || (spent < 0.5 && times.size() < 200);
       spent += times.size() > 1 ? times.back() : 0) {
    reset();
    device.finish();
    const Stopwatch watch;
    work();
    device.finish();
    times.push_back(watch.seconds());
  }
  std::sort(times.begin() + 1, times.end());
  return times[(times.size() + 1) / 2];
}

template <class Work>
auto on_host(Result& result, Work work) {
  const Stopwatch watch;
  auto answer = work();
  result.host_seconds = watch.seconds();
  return answer;
}

Result bench_sum(Device& device, std::uint32_t count) {
  std::vector<float> values(count);
  std::ranges::transform(random_words(count), values.begin(),
                         [](std::uint32_t word) { return 0x1p-32F * word; });
  Reduction sum(device, Combination::named("sum", {}));
  const Buffer in = device.upload(values);
  const Buffer out = device.allocate(sizeof(float));
  Result result{device_seconds(device, [&] { sum.run({in, count}, out); })};
  const double expected = on_host(result, [&] { return plain::reduce(values, 0.0, std::plus()); });
  result.right = std::abs(device.download<float>(out, 1).front() - expected) <= 1e-6 * expected;
  return result;
}

Result bench_scan(Device& device, std::uint32_t count) {
  const Words values = random_words(count);
  Scan scan(device);
  const Buffer in = device.upload(values);
  const Buffer out = device.allocate(in.bytes() + sizeof(std::uint32_t));
  Result result{device_seconds(device, [&] { scan.run(in, count, Scan::Form::with_total, out); })};
  result.right = device.download<std::uint32_t>(out, count + 1) ==
                 on_host(result, [&] { return plain::scan(values, 0U, std::plus()); });
  return result;
}

Result bench_permute(bool gathers, Device& device, std::uint32_t count) {
  const Words values = random_words(count);
  Words order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, std::mt19937(2));
  Permute permute(device);
  const Permutation perm{device.upload(order), count};
  const Buffer in = device.upload(values);
  const Buffer out = device.allocate(in.bytes());
  Result result{device_seconds(device, [&] {
    (permute.*(gathers ? &Permute::gather : &Permute::scatter))(in, perm, sizeof(std::uint32_t), out);
  })};
  result.right = device.download<std::uint32_t>(out, count) == on_host(result, [&] {
                   return gathers ? plain::gather(values, order) : plain::scatter(values, order);
                 });
  return result;
}

/// The host's time is that of std::sort on the keys alone, which is the least that it could take.
Result bench_sort(const std::string& algorithm, Device& device, std::uint32_t count) {
  Words values = random_words(count);
  const auto sort = make_sort(algorithm, device, Number::u32);
  const Buffer original = device.upload(values);
  const Buffer keys = device.allocate(original.bytes());
  const Buffer perm = device.allocate(original.bytes());
  Result result{device_seconds(
      device, [&] { sort->run(keys, perm, count, std::nullopt); },
      [&] { device.copy(original, keys, keys.bytes()); })};
  result.right = device.download<std::uint32_t>(perm, count) == plain::sort_permutation(values);
  on_host(result, [&] { return std::ranges::sort(values); });
  result.right = result.right && device.download<std::uint32_t>(keys, count) == values;
  return result;
}

Result bench_one(const std::string& name, Device& device, std::uint32_t count) {
  if (name == "sum") return bench_sum(device, count);
  if (name == "scan") return bench_scan(device, count);
  if (name == "gather" || name == "scatter") return bench_permute(name == "gather", device, count);
  return bench_sort(name, device, count);
}

}  // namespace

std::vector<std::string> bench_names() {
  std::vector<std::string> names{"sum", "scan", "gather", "scatter"};
  names.insert(names.end(), sort_algorithms.begin(), sort_algorithms.end());
  return names;
}

int bench_command(const Options& options, const BenchOptions& bench) {
  const auto device = open_device(options);
  fmt::print("{:<10}{:>11}{:>12}{:>14}{:>12}  {}\n", "primitive", "elements", "ms", "million/s", "host ms",
             "result");
  bool all_right = true;
  for (const std::string& name : bench.only.empty() ? bench_names() : bench.only) {
    for (const std::uint32_t count : bench.sizes) {
      if (count > longest_sort(name)) continue;
      const Result result = bench_one(name, *device, count);
      fmt::print("{:<10}{:>11}{:>12.4f}{:>14.1f}{:>12.3f}  {}\n", name, count, 1e3 * result.seconds,
                 1e-6 * count / result.seconds, 1e3 * result.host_seconds, result.right ? "right" : "WRONG");
      std::fflush(stdout);
      all_right = all_right && result.right;
    }
  }
  if (!all_right)
    throw RunError("a primitive differs from its plain twin. This device's driver cannot be relied on.");
  return 0;
}

}  // namespace sphlume
