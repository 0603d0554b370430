// A copy of the particles on the host, and one set of it in id order.
#pragma once

#include "server/calc_server.hpp"

namespace sphlume {

/// The values of one field. Vectors and matrices have three rows and columns, in 2D too, as ParaView expects.
struct PointArray {
  std::string name;
  Number number = Number::f32;
  size_t components = 1;
  std::vector<std::byte> values;
};

struct SetFrame {
  double t = 0;
  std::vector<Point> points;
  std::vector<PointArray> arrays;
};

class Snapshot {
 public:
  /// Only reads from the device; the work of sorting is left to `set`, which may run on another thread.
  Snapshot(CalcServer& server, const std::vector<int>& fields);

  [[nodiscard]] SetFrame set(size_t index) const;

 private:
  struct Field {
    std::string name;
    Type type;
    std::vector<std::optional<Numbers>> uniform;
    std::vector<std::byte> values;
  };
  static Field fetch(const Variable& field, CalcServer& server);
  static PointArray gather(const Field& field, size_t set, const std::vector<std::uint32_t>& slots);

  double t_;
  Frame frame_;
  Field positions_;
  std::vector<std::uint64_t> ids_;
  std::vector<std::uint8_t> sets_;
  std::vector<Field> fields_;
};

}  // namespace sphlume
