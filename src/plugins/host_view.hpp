// The variables as a hook or a plug-in sees them: unpadded, in id order, and with positions in metres.
#pragma once

#include "server/calc_server.hpp"
#include "sphlume/plugin.hpp"

namespace sphlume {

plugin::VariableInfo info_of(const Variable& variable, const std::string& name);

/// This rank's particles. Only what is asked for crosses from the device.
class HostView : public plugin::Simulation {
 public:
  /// It may write what `access` says, which must outlive it.
  HostView(CalcServer& server, Scope scope, const Access& access)
      : server_(server), scope_(std::move(scope)), access_(access) {}

  [[nodiscard]] plugin::VariableInfo describe(const std::string& name) const override {
    return info_of(find(name), name);
  }
  [[nodiscard]] std::vector<std::string> set_names() const override;
  size_t count(const std::string& sets) override { return slots_of(sets).count; }
  std::vector<std::byte> read_bytes(const std::string& name, const std::string& sets) override;
  void write_bytes(const std::string& name, const std::string& sets,
                   std::span<const std::byte> values) override;
  std::vector<std::byte> read_part(const std::string& name, size_t first, size_t count) override;
  void write_part(const std::string& name, size_t first, std::span<const std::byte> values) override;
  void log(int level, const std::string& line) override;
  size_t length(const std::string& name, const std::string& sets) override;
  void stop() override { server_.clock.stopped = true; }
  [[nodiscard]] std::optional<std::filesystem::path> folder() const override {
    return server_.coarsest().files.folder;
  }

  [[nodiscard]] int rank() const override { return server_.device.ranks.rank(); }
  [[nodiscard]] int ranks() const override { return server_.device.ranks.size(); }
  std::vector<std::string> gather(const std::string& own) override;

  /// After a tool has run on each rank: all take the first one's scalars and arrays, and stop if any wants
  /// to.
  void reconcile();

 protected:
  [[nodiscard]] const Variable& find(const std::string& name) const;
  [[nodiscard]] size_t row_bytes(const std::string& name) const;
  /// Refuses a variable that the tool may not write, or values that do not fill it.
  void check_write(const std::string& name, const std::string& sets, size_t bytes);

 private:
  void meet(bool is_gathering);
  Permutation slots_of(const std::string& sets);
  [[nodiscard]] const Variable& find_writable(const std::string& name) const;
  std::string describe_row(const std::string& sets, size_t row);
  void check_values(const Variable& field, const std::string& sets, std::span<const std::byte> stored);
  std::vector<std::byte> fetch(const Buffer& field, size_t element_bytes, const Permutation& slots);
  /// As the device holds it.
  std::vector<std::byte> read_stored(const Variable& variable, const std::string& sets);

  CalcServer& server_;
  Scope scope_;
  const Access& access_;
  Buffer staging_;
};

}  // namespace sphlume
