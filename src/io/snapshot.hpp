// A copy of the particles on the host, and some sets of it in id order.
#pragma once

#include "io/set_frame.hpp"
#include "server/calc_server.hpp"

namespace sphlume {

class Snapshot {
 public:
  /// Only reads from the device; the work of sorting is left to `frame_of`, which may run on another thread.
  /// It uses the memory of the last time again, as fresh pages cost more than the transfer.
  void take(CalcServer& server, const std::vector<int>& fields);
  /// That of several sets has `particle.set` too.
  [[nodiscard]] SetFrame frame_of(const SetMask& sets) const;

 private:
  struct Field {
    std::string name;
    Type type;
    std::vector<std::optional<Numbers>> uniform;
    std::vector<std::byte> values;
  };
  [[nodiscard]] std::vector<std::uint32_t> slots_of(const SetMask& sets) const;
  static void fetch(const Variable& field, CalcServer& server, Field& copy);
  static void add_to(Field& field, double offset);
  [[nodiscard]] PointArray gather(const Field& field, const std::vector<std::uint32_t>& slots) const;

  double t_ = 0;
  PositionFrame frame_;
  Field positions_;
  std::vector<SetNumber> sets_;
  /// The first is `id`.
  std::vector<Field> fields_;
};

}  // namespace sphlume
