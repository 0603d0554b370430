// What a hook or a plug-in's tool sees of a case that is spread over several ranks.
#pragma once

#include "comm/id_merge.hpp"
#include "plugins/host_view.hpp"

namespace sphlume {

/// The whole case, as on one rank. The tool runs on the first, and the others do their part of what it asks.
class WholeView : public HostView {
 public:
  /// `launch_own` launches one of the tool's kernels, by its number, on this rank.
  WholeView(CalcServer& server, const Scope& scope, const Access& access,
            std::function<void(size_t, std::optional<size_t>)> launch_own)
      : HostView(server, scope, access),
        own_(server, scope, access),
        ranks_(server.device.ranks),
        launch_own_(std::move(launch_own)) {}

  /// Calls `tool` on the first rank, and returns on all when that has.
  void run(const std::function<void()>& tool);
  void launch(size_t kernel, std::optional<size_t> threads);

  size_t count(const std::string& sets) override;
  std::vector<std::byte> read_bytes(const std::string& name, const std::string& sets) override;
  void write_bytes(const std::string& name, const std::string& sets,
                   std::span<const std::byte> values) override;
  void write_part(const std::string& name, size_t first, std::span<const std::byte> values) override;
  void stop() override;
  [[nodiscard]] int rank() const override { return 0; }
  [[nodiscard]] int ranks() const override { return 1; }
  std::vector<std::string> gather(const std::string& own) override { return {own}; }

 private:
  enum class Verb : std::uint64_t { leave, count, read_field, write_field, write, write_part, launch, stop };
  struct Request {
    Verb verb = Verb::leave;
    std::string name, sets;
    std::uint64_t number = 0;
    Bytes values;
  };

  /// Every rank gets the first one's.
  Request share(const Request& request);
  /// On all ranks at once. The first gets the answer, or a failure that its tool may catch.
  Bytes carry_out(const Request& request, std::span<const std::byte> rows = {});
  Bytes ask(const Request& request, std::span<const std::byte> rows = {}) {
    return carry_out(share(request), rows);
  }
  Bytes do_own_part(const Request& request, std::span<const std::byte> rows);

  HostView own_;
  Ranks ranks_;
  std::function<void(size_t, std::optional<size_t>)> launch_own_;
};

}  // namespace sphlume
