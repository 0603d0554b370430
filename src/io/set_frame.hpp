// One set of particles at one time, on the host.
#pragma once

#include "core/types.hpp"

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
  int dims = 3;
  std::vector<Point> points;
  std::vector<PointArray> arrays;
};

/// `basic` is as AQUAgpusph has it: points as floats, zlib, base64, and no time.
enum class VtuLayout { raw, compressed, basic };

}  // namespace sphlume
