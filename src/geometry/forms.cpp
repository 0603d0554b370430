#include "geometry/forms.hpp"

#include <future>

#include "geometry/surfaces.hpp"

namespace sphlume {

namespace {

template <class Distance>
auto at_any_reach(Distance distance) {
  return [distance](double /*reach*/, double /*spacing*/) { return distance; };
}

/// How far a coordinate is outside an interval.
double beyond(double at, double min, double max) { return std::max({min - at, at - max, 0.0}); }

struct Outline {
  std::vector<Point> corners;
  int across;

  template <class Visit>
  void for_each_side(Visit visit) const {
    for (size_t k = 0; k < corners.size(); ++k) visit(corners[k], corners[(k + 1) % corners.size()]);
  }

  /// By the sides that a ray from the point crosses.
  [[nodiscard]] bool encloses(const Point& point) const {
    const int x = (across + 1) % 3;
    const int y = (across + 2) % 3;
    bool odd = false;
    for_each_side([&](const Point& a, const Point& b) {
      if ((a[y] > point[y]) == (b[y] > point[y])) return;
      odd = odd != (point[x] < a[x] + (point[y] - a[y]) / (b[y] - a[y]) * (b[x] - a[x]));
    });
    return odd;
  }

  [[nodiscard]] double distance(Point point) const {
    if (encloses(point)) return 0;
    point[across] = 0;
    double least = HUGE_VAL;
    for_each_side([&](const Point& a, const Point& b) {
      const Point side = between(a, b);
      const double part = std::clamp(dot(between(a, point), side) / dot(side, side), 0.0, 1.0);
      least = std::min(least, norm(between(along(a, side, part), point)));
    });
    return least;
  }

  void cut_sides(double min, double max, double size, const PatchVisitor& visit) const {
    Point axis{};
    axis[across] = 1;
    const int rows = std::max(1, static_cast<int>(std::ceil((max - min) / size)));
    for_each_side([&](const Point& a, const Point& b) {
      const Point side = between(a, b);
      const int columns = static_cast<int>(std::ceil(norm(side) / size));
      for (int column = 0; column < columns; ++column) {
        for (int row = 0; row < rows; ++row) {
          const Point centre =
              along(along(a, side, (column + 0.5) / columns), axis, min + (row + 0.5) / rows * (max - min));
          visit(
              {centre, unit(cross(side, axis)), norm(side) / columns * (max > min ? (max - min) / rows : 1)});
        }
      }
    });
  }
};

}  // namespace

Form Form::sphere(const Point& centre, double radius, int dims) {
  const Point corner{radius, radius, dims == 3 ? radius : 0};
  return {.box = {scaled(corner, -1), corner},
          .pose = {.origin = centre},
          .inside = [radius](const Point& at) { return dot(at, at) <= radius * radius; },
          .distances = at_any_reach([radius](const Point& at) { return norm(at) - radius; }),
          .plain_surface = sphere_surface(radius, dims)};
}

Form Form::cylinder(const Point& from, const Point& to, double radius) {
  const double length = norm(between(from, to));
  const Point axis = unit(between(from, to));
  const auto [first, second] = tangents(axis);
  return {.box = {{-radius, -radius, 0}, {radius, radius, length}},
          .pose = {{first, second, axis}, from},
          .inside = [radius](const Point& at) { return at[0] * at[0] + at[1] * at[1] <= radius * radius; },
          .distances = at_any_reach([=](const Point& at) {
            return std::max(norm({at[0], at[1], 0}) - radius, beyond(at[2], 0, length));
          }),
          .plain_surface = cylinder_surface(radius, length)};
}

Form Form::prism(const std::vector<Point>& corners, int across, double min, double max) {
  const Outline outline{corners, across};
  Bounds box = bounds_of(corners);
  box.min[across] = min;
  box.max[across] = max;
  const Surface sides = [=](double size, const PatchVisitor& visit) {
    outline.cut_sides(min, max, size, visit);
  };
  const Surface with_ends = [=](double size, const PatchVisitor& visit) {
    sides(size, visit);
    box_surface(box, 3)(size / 2, [&](const Patch& patch) {
      if (patch.normal[across] != 0 && outline.encloses(patch.centre)) visit(patch);
    });
  };
  return {.box = box,
          .inside = [outline](const Point& at) { return outline.encloses(at); },
          .distances = at_any_reach(
              [=](const Point& at) { return std::max(outline.distance(at), beyond(at[across], min, max)); }),
          .patches = sides,
          .plain_surface = max > min ? with_ends : sides};
}

Shape Form::solid(int dims, double spacing, int least) const {
  Shape shape{.lattice = Lattice::fit(box, dims, spacing, least),
              .pose = pose,
              .inside = inside,
              .buried = buried,
              .is_bottomless = is_bottomless,
              .surface = plain_surface ? plain_surface : patches,
              .patches = patches,
              .repair = repair};
  if (!patches && !inside) shape.surface = box_surface(box, dims);
  return shape;
}

Shape Form::vessel(int dims, double spacing, int layers, const std::array<bool, 6>& open) const {
  Shape shape{.lattice = Lattice::fit(box, dims, spacing), .pose = pose};
  if (shape.candidate_cells() == 0) return shape;
  shape.cavity = std::make_shared<Cavity>(Cavity{solid(dims, spacing, 1), open});
  for (int face = 0; face < 2 * dims; ++face) {
    if (!open[face]) shape.lattice.extend(face / 2, face % 2, layers);
  }
  if (!inside) {
    shape.hollow = box;
    return shape;
  }
  // Distances are measured on first use, as a shape that is far too large must be refused before that.
  const double thickness = layers * spacing;
  const auto distance = std::async(std::launch::deferred, distances, thickness, spacing).share();
  shape.inside = [form = *this, distance, dims, thickness](const Point& at) {
    return distance.get()(at) < thickness && !(within(form.box, at, dims) && form.inside(at));
  };
  return shape;
}

}  // namespace sphlume
