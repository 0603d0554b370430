// Sums over the particles round points that are no particles.
#pragma once

#include "server/calc_server.hpp"

namespace sphlume {

/// What `point_sums.cl` leaves, on the host. A channel is one component of one of the fields.
struct PointSums {
  Numbers sums;
  size_t count = 0;
  int dims = 3;
  double reach = 0;

  /// The parts of the kernel that fluid takes up; and solids, with the fluid behind a screen.
  [[nodiscard]] double fluid(size_t point) const { return sums[point]; }
  [[nodiscard]] double blocked(size_t point) const { return sums[count + point]; }
  /// The mean of a channel; and with an axis, that of its product with the way from the point to the
  /// particle. Both are 0 where there is no fluid.
  [[nodiscard]] double mean(size_t point, int channel, std::optional<int> axis = {}) const;
};

class PointSampler {
 public:
  /// Those that it reads of a tool.
  static std::vector<Attribute> attributes();
  PointSampler(const Declaration& declaration, CalcServer& server);

  [[nodiscard]] const std::vector<const Variable*>& fields() const { return fields_; }
  [[nodiscard]] int channels() const { return channels_; }
  [[nodiscard]] const Access& access() const { return access_; }

  /// `more` is OpenCL that follows `point_sums.cl`, and whose kernels are in the program that is returned.
  Program prepare(CalcServer& server, const std::string& more = "");
  /// With `facings`, a point counts only the particles on the side that its own leads to.
  void place(const std::vector<Point>& points, const std::vector<Point>& facings, CalcServer& server);
  /// Returns the buffer of the sums. On the first rank it has those of all.
  const Buffer& sum(CalcServer& server);
  /// The same on the host, for the first rank alone.
  PointSums sum_on_host(CalcServer& server);

 private:
  void launch(CalcServer& server);
  [[nodiscard]] size_t length() const;
  [[nodiscard]] Numbers collect(CalcServer& server) const;

  int dims_;
  Type real_;
  SetMask fluids_;
  double reach_;
  const Variable *volume_, *screen_, *leads_ = nullptr;
  std::vector<const Variable*> fields_;
  int channels_ = 0;
  Access access_;
  Kernel kernel_;
  std::uint32_t count_ = 0;
  Buffer fluid_sets_, solid_sets_, points_, facings_, sums_;
};

}  // namespace sphlume
