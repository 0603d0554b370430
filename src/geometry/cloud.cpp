// The space that a cloud of points fills.
#include <algorithm>
#include <cmath>

#include "geometry/shape.hpp"

namespace sphlume {
namespace {

class CloudInterior {
 public:
  CloudInterior(const Cloud& cloud, int dims) : spacing_(cloud.spacing), dims_(dims) {
    for (const Point& point : cloud.points) sorted_.emplace_back(cell_of(point), point);
    std::ranges::sort(sorted_);
  }

  /// Tents over the points of a lattice add up to 1 inside it, and to a half on its faces. That also bridges
  /// the gaps between the cubes of points that are on no lattice.
  [[nodiscard]] bool contains(const Point& at) const {
    const Point home = cell_of(at);
    double tents = 0;
    for (int code = 0; code < (dims_ == 2 ? 3 : 9); ++code) {
      const int across = code / 3;
      const Point first{home[0] + code % 3 - 1, home[1] + (dims_ == 2 ? -1 : across - 1),
                        home[2] - (dims_ - 2)};
      Point last = first;
      last[dims_ - 1] += 2;
      for (auto near = std::ranges::lower_bound(sorted_, first, {}, &Entry::first);
           near != sorted_.end() && near->first <= last; ++near) {
        double tent = 1;
        double farthest = 0;
        for (int axis = 0; axis < dims_; ++axis) {
          const double apart = std::abs(at[axis] - near->second[axis]) / spacing_;
          tent *= std::max(1 - apart, 0.0);
          farthest = std::max(farthest, apart);
        }
        tents += tent;
        if (farthest <= 0.5 || tents > 0.5) return true;
      }
    }
    return false;
  }

 private:
  using Entry = std::pair<Point, Point>;

  [[nodiscard]] Point cell_of(const Point& point) const {
    return {std::floor(point[0] / spacing_), std::floor(point[1] / spacing_),
            std::floor(point[2] / spacing_)};
  }

  double spacing_;
  int dims_;
  std::vector<Entry> sorted_;  ///< each point after its cell
};

}  // namespace

Shape Shape::around(Cloud points, int dims) {
  Shape shape{.lattice = {dims, bounds_of(points.points)}};
  for (int axis = 0; axis < dims; ++axis) {
    shape.lattice.box.min[axis] -= points.spacing / 2;
    shape.lattice.box.max[axis] += points.spacing / 2;
  }
  shape.inside = [interior = std::make_shared<CloudInterior>(points, dims)](const Point& at) {
    return interior->contains(at);
  };
  shape.cloud = std::make_shared<Cloud>(std::move(points));
  return shape;
}

}  // namespace sphlume
