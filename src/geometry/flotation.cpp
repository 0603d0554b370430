#include "geometry/flotation.hpp"

#include <cmath>
#include <map>

namespace sphlume {
namespace {

/// The box round the shapes as a grid, which is flooded from outside one layer after another.
class Hull {
 public:
  explicit Hull(const Shapes& shapes) : shapes_(shapes), grid_{shapes.front().dims(), bounds_of(shapes)} {
    std::fill_n(grid_.cells.begin(), grid_.dims, grid_.dims == 2 ? 600 : 96);
    for (size_t cell = 0; cell < grid_.size(); ++cell)
      states_.push_back(contains(shapes_, centre(cell)) ? State::solid : State::hollow);
    for (const Shape& shape : shapes) add_thin_walls(shape);
  }

  [[nodiscard]] std::int64_t layers() const { return grid_.cells[up()]; }
  [[nodiscard]] double dry_volume() const { return grid_.cell_volume() * dry_; }

  void add_layer() {
    const size_t first = shares_.size();
    shares_.resize(first + stride(up()), 1);
    dry_ += static_cast<double>(stride(up()));
    for (size_t cell = first; cell < shares_.size(); ++cell) {
      bool is_open = first == 0 || states_[cell - stride(up())] == State::wet;
      const Index index = grid_.index(cell);
      for (int axis = 0; axis < up(); ++axis)
        is_open |= index[axis] == 0 || index[axis] == grid_.cells[axis] - 1;
      if (is_open) flood(cell);
    }
  }

  /// With as much of the last layer as makes this volume.
  [[nodiscard]] Flotation measure(double volume) const {
    const size_t top = shares_.size() - stride(up());
    Point sum{}, top_sum{};
    double top_cells = 0;
    for (size_t cell = 0; cell < shares_.size(); ++cell) {
      Point& part = cell < top ? sum : top_sum;
      part = along(part, between(grid_.box.min, centre(cell)), shares_[cell]);
      top_cells += cell < top ? 0 : shares_[cell];
    }
    const double left_out = (dry_volume() - volume) / (top_cells * grid_.cell_volume());
    return {.draught = (static_cast<double>(grid_.index(top)[up()]) + 1 - left_out) * grid_.pitch(up()),
            .centroid = along(grid_.box.min, along(sum, top_sum, 1 - left_out), grid_.cell_volume() / volume),
            .section_moments = section_moments(top, along(grid_.box.min, top_sum, 1 / top_cells))};
  }

 private:
  /// By its centre. The water has not reached one that is `solid` or `hollow`.
  enum class State : std::uint8_t { solid, hollow, wetted_solid, wet };

  /// The vertical axis.
  [[nodiscard]] int up() const { return grid_.dims - 1; }
  [[nodiscard]] size_t stride(int axis) const {
    return axis == 0 ? 1 : stride(axis - 1) * grid_.cells[axis - 1];
  }
  [[nodiscard]] Point centre(size_t cell) const { return grid_.centre(grid_.index(cell)); }

  /// A wall that is thinner than the grid would leak between the centres, so it makes all its cells solid.
  void add_thin_walls(const Shape& shape) {
    const Surface& surface = shape.patches ? shape.patches : shape.surface;
    if (!surface) return;
    const Point middle = scaled(along(grid_.box.min, grid_.box.max, 1), 0.5);
    // Of the thin patches that face one way in a cell, the first stands for all.
    std::vector<bool> is_tried(3 * states_.size());
    surface(patch_size(), [&](const Patch& patch) {
      const Point at = shape.pose.to_world(patch.centre);
      const Point normal = shape.pose.turn(patch.normal);
      const size_t cell = grid_.number(grid_.cell_of(at));
      int facing = 0;
      double reach = 0;
      for (int axis = 0; axis < grid_.dims; ++axis) {
        facing = std::abs(normal[axis]) > std::abs(normal[facing]) ? axis : facing;
        reach += std::abs(normal[axis]) * grid_.pitch(axis);
      }
      if (is_tried[3 * cell + facing]) return;
      const auto is_thick = [&](double side) {
        return std::ranges::all_of(std::array{1.0, 0.7, 0.4}, [&](double part) {
          return contains(shapes_, along(at, normal, side * part * reach));
        });
      };
      // In a corner the way may lead along another thin wall, so the next patch is tried too.
      if (is_thick(1) || is_thick(-1)) return;
      is_tried[3 * cell + facing] = true;
      states_[cell] = State::solid;
      walls_[cell] = {at, scaled(normal, dot(normal, between(at, middle)) < 0 ? -1 : 1)};
    });
  }

  /// Fine enough to miss no cell, unless the box is so flat that this would take too many.
  [[nodiscard]] double patch_size() const {
    const double most_along_a_side = grid_.dims == 2 ? 1e6 : 4000;
    const auto [finest, coarsest] = std::minmax({grid_.pitch(0), grid_.pitch(1), grid_.pitch(up())});
    return std::max(0.6 * finest, coarsest * static_cast<double>(layers()) / most_along_a_side);
  }

  [[nodiscard]] bool is_behind_wall(const Point& point, size_t cell) const {
    const auto wall = walls_.find(cell);
    return wall != walls_.end() && dot(between(wall->second.centre, point), wall->second.normal) > 0;
  }

  void for_neighbours(size_t cell, const auto& visit) const {
    const Index index = grid_.index(cell);
    for (int axis = 0; axis < grid_.dims; ++axis) {
      if (index[axis] > 0) visit(cell - stride(axis));
      if (index[axis] + 1 < grid_.cells[axis]) visit(cell + stride(axis));
    }
  }

  double solid_share(size_t cell) {
    constexpr int samples = 16;
    int inside = 0;
    for (int k = 0; k < samples; ++k) {
      const Point point = grid_.scattered(grid_.index(cell), samples_taken_++);
      inside += is_behind_wall(point, cell) || contains(shapes_, point) ? 1 : 0;
    }
    return static_cast<double>(inside) / samples;
  }

  /// A fin keeps nothing dry.
  void wet_both_sides(size_t cell) {
    walls_.erase(cell);
    if (states_[cell] != State::wetted_solid) return;
    dry_ -= shares_[cell];
    shares_[cell] = solid_share(cell);
    dry_ += shares_[cell];
  }

  void flood(size_t seed) {
    const auto is_solid = [&](size_t cell) {
      return states_[cell] == State::solid || states_[cell] == State::wetted_solid;
    };
    for (std::vector<size_t> open{seed}; !open.empty();) {
      const size_t cell = open.back();
      open.pop_back();
      if (cell >= shares_.size() || states_[cell] == State::wet || states_[cell] == State::wetted_solid)
        continue;
      bool is_cut = is_solid(cell);
      for_neighbours(cell, [&](size_t other) { is_cut |= is_solid(other); });
      shares_[cell] = is_cut ? solid_share(cell) : 0;
      dry_ -= 1 - shares_[cell];
      states_[cell] = is_solid(cell) ? State::wetted_solid : State::wet;
      if (is_solid(cell)) continue;
      for_neighbours(cell, [&](size_t other) {
        if (is_behind_wall(centre(cell), other)) wet_both_sides(other);
        open.push_back(other);
      });
    }
  }

  [[nodiscard]] std::array<double, 2> section_moments(size_t first, const Point& middle) const {
    const double area_per_cell = grid_.cell_volume() / grid_.pitch(up());
    double xx = 0, xy = 0, yy = 0;
    for (size_t cell = first; cell < shares_.size(); ++cell) {
      const double area = shares_[cell] * area_per_cell;
      const Point arm = between(middle, centre(cell));
      xx += area * (arm[0] * arm[0] + grid_.pitch(0) * grid_.pitch(0) / 12);
      xy += area * arm[0] * arm[1];
      yy += area * (arm[1] * arm[1] + grid_.pitch(1) * grid_.pitch(1) / 12);
    }
    if (grid_.dims == 2) return {xx, xx};
    const double radius = std::hypot((xx - yy) / 2, xy);
    return {(xx + yy) / 2 - radius, (xx + yy) / 2 + radius};
  }

  const Shapes& shapes_;
  Lattice grid_;
  std::vector<State> states_;
  /// For each cell of a thin wall: a patch of it, whose normal leads towards the hull's middle.
  std::map<size_t, Patch> walls_;
  /// How much of each cell is dry, in the layers so far; and their sum.
  Numbers shares_;
  double dry_ = 0;
  size_t samples_taken_ = 0;
};

}  // namespace

std::optional<Flotation> float_upright(const Shapes& shapes, double volume) {
  Hull hull(shapes);
  for (int layer = 0; layer < hull.layers(); ++layer) {
    hull.add_layer();
    if (hull.dry_volume() >= volume) return hull.measure(volume);
  }
  return std::nullopt;
}

}  // namespace sphlume
