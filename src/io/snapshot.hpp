// A copy of the particles on the host, and one set of it in id order.
#pragma once

#include "io/set_frame.hpp"
#include "server/calc_server.hpp"

namespace sphlume {

class Snapshot {
 public:
  /// Only reads from the device; the work of sorting is left to `set`, which may run on another thread. It
  /// uses the memory of the last time again, as fresh pages cost more than the transfer.
  void take(CalcServer& server, const std::vector<int>& fields);
  [[nodiscard]] SetFrame set(size_t index) const;

 private:
  struct Field {
    std::string name;
    Type type;
    std::vector<std::optional<Numbers>> uniform;
    std::vector<std::byte> values;
  };
  [[nodiscard]] std::vector<std::uint32_t> slots_of(size_t set) const;
  static void fetch(const Variable& field, CalcServer& server, Field& copy);
  static void add_to(Field& field, double offset);
  static PointArray gather(const Field& field, size_t set, const std::vector<std::uint32_t>& slots);

  double t_ = 0;
  Frame frame_;
  Field positions_;
  std::vector<SetNumber> sets_;
  /// The first is `id`.
  std::vector<Field> fields_;
};

}  // namespace sphlume
