// One set of particles at one time, on the host.
#pragma once

#include <functional>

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

/// From the number of rows in a file to the first that is to be read, and the end of those.
using ChooseRows = std::function<std::pair<size_t, size_t>(size_t)>;

/// `basic` is what VTK writes if it is told nothing: points as floats, 32-bit sizes, zlib, base64, and no
/// time.
enum class VtuLayout { raw, compressed, basic };

}  // namespace sphlume
