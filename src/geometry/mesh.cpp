#include "geometry/mesh.hpp"

#include <atomic>
#include <mutex>

namespace sphlume {

namespace {

Bounds box_of(const Triangle& triangle) {
  Bounds box = Bounds::none();
  for (const Point& corner : triangle) box.include({corner, corner});
  return box;
}

/// Halves the longest edge until none is longer than `size`, or until its shadow along x is not.
template <class Visit>
void for_each_piece(Triangle triangle, double size, bool by_shadow, const Visit& visit) {
  const auto length = [&](int k) {
    const Point edge = between(triangle[k], triangle[(k + 1) % 3]);
    return norm({by_shadow ? 0 : edge[0], edge[1], edge[2]});
  };
  const int longest = std::ranges::max(std::array{0, 1, 2}, {}, length);
  if (length(longest) <= size) return visit(triangle);
  std::rotate(triangle.begin(), triangle.begin() + longest, triangle.end());
  const Point middle = along(triangle[0], between(triangle[0], triangle[1]), 0.5);
  for_each_piece({triangle[0], middle, triangle[2]}, size, by_shadow, visit);
  for_each_piece({middle, triangle[1], triangle[2]}, size, by_shadow, visit);
}

/// The cells that the box touches, with a margin for rounding.
template <class Visit>
void for_each_touched(const Lattice& lattice, const Bounds& box, const Visit& visit) {
  const Point margin{1e-6 * lattice.pitch(0), 1e-6 * lattice.pitch(1), 1e-6 * lattice.pitch(2)};
  const Index low = lattice.cell_of(between(margin, box.min));
  const Index high = lattice.cell_of(along(box.max, margin, 1));
  for (Index at = low; at[2] <= high[2]; ++at[2]) {
    for (at[1] = low[1]; at[1] <= high[1]; ++at[1]) {
      for (at[0] = low[0]; at[0] <= high[0]; ++at[0]) visit(lattice.number(at));
    }
  }
}

/// Whether a ray from the point towards -x meets the triangle. Both triangles of an edge compute the same
/// numbers for it, so a ray along an edge meets exactly one.
bool is_crossed(const Triangle& triangle, const Point& from) {
  std::array<Point, 2> cuts{};
  int found = 0;
  for (int k = 0; k < 3; ++k) {
    const Point* low = &triangle[k];
    const Point* high = &triangle[(k + 1) % 3];
    if (((*low)[2] > from[2]) == ((*high)[2] > from[2])) continue;
    if ((*low)[2] > (*high)[2]) std::swap(low, high);
    cuts[found++] = along(*low, between(*low, *high), (from[2] - (*low)[2]) / ((*high)[2] - (*low)[2]));
  }
  const auto& [a, b] = cuts;
  if (found == 0 || (a[1] > from[1]) == (b[1] > from[1])) return false;
  return a[0] + (from[1] - a[1]) / (b[1] - a[1]) * (b[0] - a[0]) < from[0];
}

class Mesh {
 public:
  Mesh(Triangles triangles, double spacing) : triangles_(std::move(triangles)), spacing_(spacing) {
    for (const Triangle& triangle : triangles_) box_.include(box_of(triangle));
    for (int axis = 0; axis < 3; ++axis) {
      const double lack = std::max(0.0, spacing - box_.side(axis));
      box_.min[axis] -= lack / 2;
      box_.max[axis] += lack / 2;
    }
  }

  [[nodiscard]] const Bounds& box() const { return box_; }

  /// A voxel that no triangle touches is asked once. Several threads may ask.
  bool encloses(const Point& point) {
    std::call_once(indexed_, [&] { build_index(); });
    const std::atomic_ref known(states_[voxels_.number(voxels_.cell_of(point))]);
    const State state = known;
    if (state == State::inside || state == State::outside) return state == State::inside;
    const bool is_inside = has_odd_crossings(point);
    if (state == State::unknown) known = is_inside ? State::inside : State::outside;
    return is_inside;
  }

  void cut(double size, const PatchVisitor& visit) const {
    for (const Triangle& triangle : triangles_) {
      for_each_piece(triangle, size, false, [&](const Triangle& piece) {
        const Point first = between(piece[0], piece[1]);
        const Point second = between(piece[0], piece[2]);
        const Point normal = cross(first, second);
        if (norm(normal) > 0)
          visit({along(piece[0], along(first, second, 1), 1.0 / 3), unit(normal), norm(normal) / 2});
      });
    }
  }

 private:
  enum class State : std::uint8_t { unknown, touched, inside, outside };

  void build_index() {
    voxels_ = Lattice::fit(box_, 3, spacing_, 1);
    states_.resize(voxels_.size());
    const double width = std::sqrt(box_.side(1) * box_.side(2) / static_cast<double>(triangles_.size()));
    columns_ = Lattice::fit(box_, 3, width, 1);
    columns_.cells[0] = 1;
    members_.resize(columns_.size());
    for (std::uint32_t k = 0; k < triangles_.size(); ++k) {
      for_each_piece(triangles_[k], 2 * spacing_, false, [&](const Triangle& piece) {
        for_each_touched(voxels_, box_of(piece), [&](size_t voxel) { states_[voxel] = State::touched; });
      });
      for_each_piece(triangles_[k], 4 * width, true, [&](const Triangle& piece) {
        for_each_touched(columns_, box_of(piece), [&](size_t column) {
          if (members_[column].empty() || members_[column].back() != k) members_[column].push_back(k);
        });
      });
    }
  }

  [[nodiscard]] bool has_odd_crossings(const Point& point) const {
    const auto crossed = [&](std::uint32_t k) { return is_crossed(triangles_[k], point); };
    return std::ranges::count_if(members_[columns_.number(columns_.cell_of(point))], crossed) % 2 == 1;
  }

  Triangles triangles_;
  double spacing_;
  Bounds box_ = Bounds::none();
  Lattice voxels_, columns_;
  std::once_flag indexed_;
  std::vector<State> states_;
  std::vector<std::vector<std::uint32_t>> members_;  ///< the triangles in each column along x
};

/// Each cell within reach of the surface knows a point of it that is nearest to the cell's centre.
class Distances {
 public:
  Distances(const Mesh& mesh, double reach, double spacing)
      : lattice_(Lattice::fit(mesh.box(), 3, spacing, 1)) {
    const int layers = static_cast<int>(std::ceil(reach / spacing)) + 1;
    for (int face = 0; face < 6; ++face) lattice_.extend(face / 2, face % 2, layers);
    nearest_.assign(lattice_.size(), none);
    std::vector<size_t> front;
    mesh.cut(spacing, [&](const Patch& patch) {
      points_.push_back(patch.centre);
      if (!offer(lattice_.cell_of(patch.centre), points_.size() - 1, front)) points_.pop_back();
    });
    const std::vector<Index> steps = lattice_.steps(1);
    for (int layer = 0; layer < layers; ++layer) {
      std::ranges::sort(front);
      front.erase(std::unique(front.begin(), front.end()), front.end());
      std::vector<size_t> next;
      for (const size_t number : front) {
        const Index cell = lattice_.index(number);
        for (const Index& step : steps) offer(beside(cell, step), nearest_[number], next);
      }
      front = std::move(next);
    }
  }

  double operator()(const Point& point) const {
    const std::uint32_t nearest = nearest_[lattice_.number(lattice_.cell_of(point))];
    return nearest == none ? HUGE_VAL : norm(between(points_[nearest], point));
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  bool offer(const Index& cell, size_t point, std::vector<size_t>& changed) {
    if (!lattice_.has(cell)) return false;
    std::uint32_t& held = nearest_[lattice_.number(cell)];
    if (held == point) return false;
    const Point centre = lattice_.centre(cell);
    const Point to_new = between(centre, points_[point]);
    if (held != none &&
        dot(between(centre, points_[held]), between(centre, points_[held])) <= dot(to_new, to_new))
      return false;
    held = point;
    changed.push_back(lattice_.number(cell));
    return true;
  }

  Lattice lattice_;
  std::vector<Point> points_;
  std::vector<std::uint32_t> nearest_;
};

}  // namespace

std::vector<Point> open_edges(const Triangles& triangles) {
  std::vector<std::pair<Point, Point>> edges;
  edges.reserve(3 * triangles.size());
  for (const Triangle& triangle : triangles) {
    for (int k = 0; k < 3; ++k) {
      if (triangle[k] != triangle[(k + 1) % 3])
        edges.emplace_back(std::minmax(triangle[k], triangle[(k + 1) % 3]));
    }
  }
  std::ranges::sort(edges);
  std::vector<Point> open;
  for (size_t k = 0; k < edges.size(); ++k) {
    if (k + 1 < edges.size() && edges[k + 1] == edges[k]) {
      ++k;
    } else {
      open.push_back(scaled(along(edges[k].first, edges[k].second, 1), 0.5));
    }
  }
  return open;
}

Form enclosed_by(Triangles triangles, double spacing) {
  const auto mesh = std::make_shared<Mesh>(std::move(triangles), spacing);
  return {.box = mesh->box(),
          .inside = [mesh](const Point& at) { return mesh->encloses(at); },
          .distances = [mesh](double reach, double pitch) { return Distances(*mesh, reach, pitch); },
          .patches = [mesh](double size, const PatchVisitor& visit) { mesh->cut(size, visit); }};
}

Form sheet_of(Triangles triangles, double spacing) {
  Form form = enclosed_by(std::move(triangles), spacing);
  form.inside = [](const Point& /*at*/) { return false; };
  form.patches = [faces = form.patches](double size, const PatchVisitor& visit) {
    faces(size, [&](const Patch& patch) { visit({patch.centre, patch.normal, 2 * patch.area}); });
  };
  return form;
}

}  // namespace sphlume
