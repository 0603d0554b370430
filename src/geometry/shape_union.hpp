// A union of shapes that finds a point quickly, however many there are.
#pragma once

#include "geometry/shape.hpp"

namespace sphlume {

/// It does not change, and copies share it.
class ShapeUnion {
 public:
  ShapeUnion() : ShapeUnion(Shapes()) {}
  explicit ShapeUnion(Shapes shapes);

  [[nodiscard]] const Shapes& shapes() const { return index_->shapes; }
  [[nodiscard]] const Bounds& bounds() const { return index_->bounds; }
  [[nodiscard]] bool contains(const Point& point) const;

 private:
  /// A uniform grid over the shapes, each bin of which lists those whose bounds reach into it.
  struct Grid {
    Shapes shapes;
    std::vector<Bounds> boxes;  ///< round each, which are quicker to test than it is
    Bounds bounds;
    Point bins_per_metre{};
    Index bins{1, 1, 1};
    std::vector<std::vector<std::uint32_t>> lists;

    [[nodiscard]] Index bin_of(const Point& point) const;
    [[nodiscard]] size_t number(const Index& bin) const {
      return (bin[2] * bins[1] + bin[1]) * bins[0] + bin[0];
    }
  };

  std::shared_ptr<const Grid> index_;
};

}  // namespace sphlume
