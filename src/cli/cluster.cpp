#include "cli/cluster.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <spdlog/spdlog.h>

#include "cli/failure.hpp"

namespace sphlume {

void share_cores(const Ranks& ranks) {
  if (!ranks.is_launched()) return;
  struct Place {
    int node;
    cpu_set_t cores;
  };
  Place own{ranks.node(), {}};
  sched_getaffinity(0, sizeof own.cores, &own.cores);
  const auto rivals = std::ranges::count_if(ranks.all_gather(own), [&](const Place& other) {
    return other.node == own.node && CPU_EQUAL(&other.cores, &own.cores);
  });
  const std::int64_t share = CPU_COUNT(&own.cores) / std::max<std::int64_t>(rivals, 1);
  const std::string threads = std::to_string(std::max<std::int64_t>(share, 1));
  // PoCL has had two names for it, and the last is that of Intel's driver. What the user has set stands.
  for (const char* name : {"POCL_MAX_PTHREAD_COUNT", "POCL_CPU_MAX_CU_COUNT", "DPCPP_CPU_NUM_CUS"})
    setenv(name, threads.c_str(), 0);
}

Options with_own_device(Options options, const Ranks& ranks) {
  const std::vector<int> nodes = ranks.all_gather(ranks.node());
  const DeviceInfo chosen = choose_device(
      list_devices(), options.device, std::count(nodes.begin(), nodes.begin() + ranks.rank(), ranks.node()));
  options.device = fmt::format("{}:{}", chosen.platform, chosen.index);
  return options;
}

std::unique_ptr<Device> open_device(const Options& options, const Ranks& ranks) {
  auto device = open_device(with_own_device(options, ranks));
  // Each rank works out the scalars for itself, and all must get the same bits.
  const std::vector<std::string> names = ranks.all_gather_lists(device->info().name);
  if (const auto odd = std::ranges::adjacent_find(names, std::not_equal_to()); odd != names.end()) {
    throw CaseError(
        fmt::format("Rank {} has the device {}, and the next has {}. Run on machines of one kind, or choose "
                    "with --device.",
                    odd - names.begin(), odd[0], odd[1]));
  }
  device->ranks = ranks;
  if (ranks.are_several()) spdlog::info("Ranks: {}", ranks.size());
  return device;
}

int on_ranks(const std::function<int(const Ranks&)>& command) {
  const Ranks ranks = Ranks::launched();
  if (!ranks.is_first()) spdlog::set_level(spdlog::level::off);
  int status = 0;
  try {
    ranks.together([&] {
      share_cores(ranks);
      status = command(ranks);
    });
  } catch (const std::exception& error) {
    // A launcher kills the other ranks when one ends in failure, so this comes before any does.
    status = report_failure(error, ranks.is_first());
    ranks.together([] {});
  }
  return status;
}

}  // namespace sphlume
