// Children find their parents' slots in a hash table of ids, and each parent gets a chain of its children.
#include <fmt/format.h>

#include <bit>

#include "core/files.hpp"
#include "launch/kinship.hpp"
#include "launch/launch.hpp"

namespace sphlume {
namespace {

class DeviceKinship : public Kinship {
 public:
  DeviceKinship(CalcServer& coarse, int link)
      : Kinship(coarse, link),
        program_(build("", "", "", "")),
        gathers_(batches(down_, true)),
        sums_(batches(up_, false)) {}

 private:
  /// As many transfers as one kernel has parameters for.
  struct Batch {
    std::vector<Transfer> transfers;
    Kernel kernel;
  };

  Program build(const std::string& parameters, const std::string& before, const std::string& each,
                const std::string& after) {
    return build_on_formulas(
        fmt::format("#define FIELDS {}\n#define BEFORE {}\n#define EACH {}\n#define AFTER {}\n{}", parameters,
                    before, each, after, read_resource("kernels/kinship.cl")),
        coarse_);
  }

  Batch compile(std::vector<Transfer> transfers, bool is_down) {
    std::string parameters, before, each, after;
    for (size_t k = 0; k < transfers.size(); ++k) {
      const Variable& source = coarse_.variables[transfers[k].source];
      const Type& type = source.type;
      const Type number{type.number};
      parameters +=
          fmt::format(", ADDRESSABLE({0}, target{1}), ADDRESSABLE({0}, source{1})", number.name(), k);
      before += fmt::format("OPEN_BUFFER({0}, target{1}); OPEN_BUFFER({0}, source{1}); ", number.name(), k);
      for (int component = 0; component < type.components(); ++component) {
        const auto at = [&](const char* buffer, const char* slot) {
          return fmt::format("{}{}[(size_t){} * {} + {}]", buffer, k, slot, type.bytes() / number.bytes(),
                             type.place(component));
        };
        const std::string way = fmt::format("way.s{}", component),
                          mean = fmt::format("mean{}_{}", k, component);
        if (is_down) {
          each += fmt::format("{} = is_orphan ? 0 : {}; ", at("target", "child"),
                              source.is_position() ? way : at("source", "parent"));
          continue;
        }
        before += fmt::format("real {} = 0; ", mean);
        each += fmt::format("{0} += part * ({1} - {0}); ", mean,
                            source.is_position() ? "-" + way : at("source", "child"));
        after += fmt::format("{} = {}; ", at("target", "parent"), source.name == "m" ? "mass" : mean);
      }
    }
    const Program program = build((is_down ? "" : ", __global const real* m") + parameters +
                                      (is_down ? "\n#define HAND_DOWN" : "\n#define COLLECT"),
                                  before, each, after);
    return {std::move(transfers), program.at(is_down ? "hand_down" : "collect")};
  }

  std::vector<Batch> batches(const std::vector<Transfer>& all, bool is_down) {
    constexpr std::ptrdiff_t most = 48;
    std::vector<Batch> list;
    for (auto begin = all.begin(); begin != all.end();) {
      const auto end = begin + std::min(most, all.end() - begin);
      list.push_back(compile({begin, end}, is_down));
      begin = end;
    }
    return list;
  }

  void find_parents() override {
    Device& device = coarse_.device;
    const std::uint32_t parents = coarse_.particles.count(Family::fluids);
    const std::uint32_t children = fine_.particles.count(Family::fluids);
    const std::uint32_t places = std::bit_ceil(parents + parents / 2 + 1);
    constexpr size_t word = sizeof(std::uint32_t);
    device.make_room(table_, (size_t{places} + parents) * word);
    device.make_room(ties_, 2 * (children + size_t{1}) * word);
    device.zero(table_, (size_t{places} + parents) * word);
    const Buffer& ids = coarse_.variables["id"].buffer;
    device.launch_items(program_.at("enter_parents").with(table_, parents, places, ids), parents);
    device.launch_items(
        program_.at("find_parents").with(table_, parents, places, ids, link_.buffer, children, ties_),
        children);
    device.launch_items(program_.at("sort_chains").with(table_, parents, ties_), parents);
  }

  void launch(Batch& batch, CalcServer& to, CalcServer& from) {
    const SearchSpec& search = coarse_.particles.search;
    const std::uint32_t count = to.particles.count(Family::fluids);
    const std::array<std::int32_t, 4> period{search.frame.period[0], search.frame.period[1],
                                             search.frame.period[2], 0};
    Kernel& kernel = batch.kernel.with(table_, ties_, count, coarse_.variables["r"].buffer,
                                       fine_.variables["r"].buffer, period);
    const Bytes unit = pack({search.frame.unit()}, coarse_.variables["m"].type);
    kernel.add_bytes(unit.data(), unit.size());
    if (&from == &fine_) kernel.add(fine_.variables["m"].buffer);
    for (const auto& [target, source] : batch.transfers) {
      kernel.add_addressable(to.variables[target].buffer);
      kernel.add_addressable(from.variables[source].buffer);
    }
    coarse_.device.launch_items(kernel, count);
  }

  void gather() override {
    for (Batch& batch : gathers_) launch(batch, fine_, coarse_);
  }

  void sum() override {
    for (Batch& batch : sums_) launch(batch, coarse_, fine_);
  }

  Program program_;
  std::vector<Batch> gathers_, sums_;
  /// See `kinship.cl`.
  Buffer table_, ties_;
};

}  // namespace

std::unique_ptr<Kinship> kinship_on_device(CalcServer& coarse, int link) {
  return std::make_unique<DeviceKinship>(coarse, link);
}

}  // namespace sphlume
