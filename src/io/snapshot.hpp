// A copy of the particles on the host, and some sets of it in id order.
#pragma once

#include "io/output_plan.hpp"
#include "io/set_frame.hpp"

namespace sphlume {

class Snapshot {
 public:
  /// Only reads from the device; the work of sorting is left to `frame_of`, which may run on another thread.
  /// It uses the memory of the last time again, as fresh pages cost more than the transfer.
  void take(CalcServer& server, const OutputPlan& plan);
  /// That of several sets has `particle.set` too, and that of several levels `spacing`.
  [[nodiscard]] SetFrame frame_of(const SetMask& sets) const;

 private:
  struct Field {
    std::string name;
    Type type;
    std::vector<std::optional<Numbers>> uniform;
    std::vector<std::byte> values;
  };
  [[nodiscard]] std::vector<std::uint32_t> slots_of(const SetMask& sets) const;
  [[nodiscard]] SetFrame own_frame_of(const SetMask& sets) const;
  [[nodiscard]] SetFrame frame_of_nodes(const SetMask& set) const;
  [[nodiscard]] bool is_shown(std::uint32_t slot) const;
  static void fetch(const Variable& field, CalcServer& server, Field& copy);
  static void add_to(Field& field, double offset);
  [[nodiscard]] PointArray gather(const Field& field, const std::vector<std::uint32_t>& slots) const;

  double t_ = 0;
  PositionFrame frame_;
  Field positions_;
  std::vector<SetNumber> sets_;
  /// The first is `id`.
  std::vector<Field> fields_;
  /// Where there are levels: the `level_weights`.
  std::vector<Field> weights_;
  int level_ = 0;
  double spacing_ = 0;
  std::unique_ptr<Snapshot> finer_;
  /// By the numbers of their sets.
  std::map<size_t, std::unique_ptr<Snapshot>> nodes_;
};

}  // namespace sphlume
