#include "scene/shape_meshes.hpp"

#include <numbers>

#include "meshes/builder.hpp"
#include "scene/mesh_file.hpp"

namespace sphlume {
namespace {

/// Gives equal corners one vertex, in the order in which they first come.
class JoinedMesh {
 public:
  /// The vertices of this one all stay, even equal ones.
  explicit JoinedMesh(TriangleMesh first = {}) : mesh(std::move(first)) {
    for (size_t k = 0; k < mesh.vertices.size(); ++k) numbers_.try_emplace(mesh.vertices[k], k);
  }

  void add(const Triangle& corners) {
    Face& face = mesh.faces.emplace_back();
    for (int k = 0; k < 3; ++k) {
      const auto [entry, is_new] = numbers_.try_emplace(corners[k], mesh.vertices.size());
      if (is_new) mesh.vertices.push_back(corners[k]);
      face[k] = entry->second;
    }
  }
  void add_line(const Point& from, const Point& to) {
    if (from != to) add({from, to, to});
  }
  void add_quad(const Point& a, const Point& b, const Point& c, const Point& d) {
    add({a, b, c});
    add({a, c, d});
  }
  /// Halves the longest edge that is longer than the size at its middle, until there is none. Neighbours
  /// halve theirs alike.
  void add_halved(Triangle corners, const SpacingAt& size) {
    const auto middle_of = [&](int k) { return scaled(along(corners[k], corners[(k + 1) % 3], 1), 0.5); };
    const auto length_if_long = [&](int k) {
      const double length = norm(between(corners[k], corners[(k + 1) % 3]));
      return length > size(middle_of(k)) ? length : 0;
    };
    const int longest = std::ranges::max(std::array{0, 1, 2}, {}, length_if_long);
    if (length_if_long(longest) == 0) return add(corners);
    const Point middle = middle_of(longest);
    if (corners[1] == corners[2]) {
      add_halved({corners[0], middle, middle}, size);
      return add_halved({middle, corners[1], corners[1]}, size);
    }
    std::rotate(corners.begin(), corners.begin() + longest, corners.end());
    add_halved({corners[0], middle, corners[2]}, size);
    add_halved({middle, corners[1], corners[2]}, size);
  }

  TriangleMesh mesh;

 private:
  std::map<Point, std::uint32_t> numbers_;
};

JoinedMesh with_joined_corners(const TriangleMesh& mesh) {
  JoinedMesh joined;
  for (size_t face = 0; face < mesh.faces.size(); ++face) joined.add(mesh.triangle(face));
  return joined;
}

/// The plane is moved a little towards the middle, as it is for the solid.
TriangleMesh lines_in_plane(const TriangleMesh& mesh, SectionPlane plane) {
  const Bounds box = bounds_of(mesh.vertices);
  const int axis = plane.axis;
  plane.at += std::copysign(1e-6 * box.side(axis), (box.min[axis] + box.max[axis]) / 2 - plane.at);
  JoinedMesh lines;
  for (size_t face = 0; face < mesh.faces.size(); ++face) {
    const Triangle corners = mesh.triangle(face);
    std::vector<Point> ends;
    for (int k = 0; k < 3; ++k) {
      const auto [a, b] = std::minmax(corners[k], corners[(k + 1) % 3]);
      if ((a[axis] > plane.at) != (b[axis] > plane.at))
        ends.push_back(plane.to_2d(along(a, between(a, b), (plane.at - a[axis]) / (b[axis] - a[axis]))));
    }
    if (!ends.empty()) lines.add_line(ends[0], ends[1]);
  }
  return lines.mesh;
}

std::int64_t parts_of(double length, double size) {
  return std::max<std::int64_t>(std::llround(length / size), 1);
}

/// Each side is a grid, with so many cells along each axis.
TriangleMesh box_mesh(const Bounds& box, const Index& cells, int dims) {
  JoinedMesh sides;
  for (int side = 0; side < 2 * dims; ++side) {
    const int axis = side / 2;
    const int first = (axis + 1) % dims;
    const int second = 3 - axis - first;
    const auto node = [&](std::int64_t along_first, std::int64_t along_second) {
      Index index{};
      index[axis] = side % 2 * cells[axis];
      index[first] = along_first;
      index[second] = along_second;
      Point point{};
      for (int k = 0; k < dims; ++k)
        point[k] =
            std::lerp(box.min[k], box.max[k], static_cast<double>(index[k]) / static_cast<double>(cells[k]));
      return point;
    };
    for (std::int64_t a = 0; a < cells[first]; ++a) {
      if (dims == 2) sides.add_line(node(a, 0), node(a + 1, 0));
      for (std::int64_t b = 0; dims == 3 && b < cells[second]; ++b)
        sides.add_quad(node(a, b), node(a + 1, b), node(a + 1, b + 1), node(a, b + 1));
    }
  }
  return sides.mesh;
}

/// A box's mesh, pressed round along its first so many axes.
TriangleMesh rounded_mesh(const Bounds& box, int round_axes, double size, int dims) {
  constexpr std::int64_t least_per_quarter = 12;
  const double radius = box.max[0];
  Index cells{1, 1, parts_of(box.side(2), size)};
  std::fill_n(cells.begin(), round_axes,
              std::max(parts_of(radius * std::numbers::pi / 2, size), least_per_quarter));
  TriangleMesh mesh = box_mesh(box, cells, dims);
  for (Point& vertex : mesh.vertices) {
    double ring = 0;
    for (int k = 0; k < round_axes; ++k) ring = std::max(ring, std::abs(vertex[k]));
    if (ring == 0) continue;
    // Equal steps along a side become equal angles.
    Point way{};
    for (int k = 0; k < round_axes; ++k) way[k] = std::tan(vertex[k] / ring * std::numbers::pi / 4);
    std::copy_n(scaled(unit(way), ring).begin(), round_axes, vertex.begin());
  }
  return mesh;
}

TriangleMesh polygon_mesh(const Element& element, const Bounds& box, double size, Variables& variables) {
  const auto [corners, across] = read_corners(element, variables);
  const auto at = [&, across = across](Point corner, const Point& end) {
    corner[across] = end[across];
    return corner;
  };
  const auto longest_edge = [&](const Point& /*middle*/) { return 2 * size; };
  JoinedMesh surface;
  MeshBuilder outline(element.where.file);
  Numbers order;
  for (size_t k = 0; k < corners.size(); ++k) {
    const Point& a = corners[k];
    const Point& b = corners[(k + 1) % corners.size()];
    if (a == b) continue;
    order.push_back(static_cast<double>(order.size()));
    outline.add_vertex(a);
    if (variables.dims() == 3) {
      surface.add_halved({at(a, box.min), at(b, box.min), at(b, box.max)}, longest_edge);
      surface.add_halved({at(a, box.min), at(b, box.max), at(a, box.max)}, longest_edge);
      continue;
    }
    const std::int64_t parts = parts_of(norm(between(a, b)), size);
    const auto node = [&](std::int64_t part) {
      return part == parts ? b
                           : along(a, between(a, b), static_cast<double>(part) / static_cast<double>(parts));
    };
    for (std::int64_t part = 0; part < parts; ++part) surface.add_line(node(part), node(part + 1));
  }
  if (variables.dims() == 2) return surface.mesh;
  outline.add_polygon(order);
  const TriangleMesh cap = std::move(outline).finish();
  for (const Point& end : {box.min, box.max}) {
    for (size_t face = 0; face < cap.faces.size(); ++face) {
      const auto [a, b, c] = cap.triangle(face);
      surface.add_halved({at(a, end), at(b, end), at(c, end)}, longest_edge);
    }
  }
  return surface.mesh;
}

/// Marching tetrahedra (Doi and Koide 1991), or triangles in 2D, between the centres of a shape's cells.
class Contour {
 public:
  explicit Contour(const Shape& shape) : shape_(shape), lattice_(shape.lattice) {
    for (int side = 0; side < 2 * lattice_.dims; ++side) lattice_.extend(side / 2, side % 2, 1);
    for (size_t k = 0; k < lattice_.size(); ++k)
      is_inside_.push_back(covers(lattice_.centre(lattice_.index(k))));
    for (size_t k = 0; k < lattice_.size(); ++k) {
      std::array axes{0, 1, 2};
      do {
        cut_simplex(lattice_.index(k), axes);
      } while (std::next_permutation(axes.begin(), axes.begin() + lattice_.dims));
    }
  }

  JoinedMesh surface;

 private:
  [[nodiscard]] bool covers(const Point& own) const { return shape_.covers(shape_.pose.to_world(own)); }

  [[nodiscard]] Point crossing(const Index& inner, const Index& outer) const {
    const Point from = lattice_.centre(inner);
    const Point way = between(from, lattice_.centre(outer));
    return along(from, way, find_crossing([this](const Point& at) { return covers(at); }, from, way, 1, 12));
  }

  /// Its corners lie along a path from `cell`, with a step along each axis in this order.
  void cut_simplex(Index cell, const std::array<int, 3>& axes) {
    std::array<std::array<Index, 4>, 2> corners{};
    std::array<int, 2> counts{};
    for (int step = 0; step <= lattice_.dims; ++step) {
      if (step > 0) ++cell[axes[step - 1]];
      if (!lattice_.has(cell)) return;
      const int side = is_inside_[lattice_.number(cell)] ? 0 : 1;
      corners[side][counts[side]++] = cell;
    }
    std::vector<Point> cuts;
    cuts.reserve(4);
    for (int k = 0; k < counts[0] * counts[1]; ++k)
      cuts.push_back(crossing(corners[0][k / counts[1]], corners[1][k % counts[1]]));
    if (cuts.size() == 2) surface.add_line(cuts[0], cuts[1]);
    if (cuts.size() == 3) surface.add({cuts[0], cuts[1], cuts[2]});
    if (cuts.size() == 4) surface.add_quad(cuts[0], cuts[1], cuts[3], cuts[2]);
  }

  const Shape& shape_;
  Lattice lattice_;
  std::vector<bool> is_inside_;
};

}  // namespace

TriangleMesh refined(const TriangleMesh& mesh, double coarsest, const SpacingAt& spacing_at) {
  const auto longest_edge = [&](const Point& middle) {
    const double spacing = spacing_at(middle);
    return spacing < coarsest ? 1.9 * spacing : HUGE_VAL;
  };
  JoinedMesh finer;
  for (size_t face = 0; face < mesh.faces.size(); ++face) finer.add_halved(mesh.triangle(face), longest_edge);
  return finer.mesh.faces.size() > mesh.faces.size() ? finer.mesh : mesh;
}

TriangleMesh subdivided(const TriangleMesh& mesh, const SpacingAt& spacing_at) {
  return refined(mesh, HUGE_VAL, spacing_at);
}

TriangleMesh written_mesh(const Element& element, Variables& variables, const std::vector<Triangle>& added) {
  const std::optional<SectionPlane> plane = read_plane(element, variables);
  TriangleMesh mesh = read_mesh_file(element, variables);
  // This format has no numbers for its vertices. A section needs none.
  const bool needs_numbers = !plane && lower_case(element.at("file").value).ends_with(".stl");
  if (needs_numbers || !added.empty()) {
    JoinedMesh joined = needs_numbers ? with_joined_corners(mesh) : JoinedMesh(std::move(mesh));
    for (const Triangle& corners : added) joined.add(corners);
    mesh = std::move(joined.mesh);
  }
  if (plane) return lines_in_plane(mesh, *plane);
  return mesh;
}

std::optional<TriangleMesh> plain_mesh(const Element& element, const Shape& shape, double size,
                                       Variables& variables) {
  const int dims = variables.dims();
  const Bounds& box = (shape.cavity ? shape.cavity->space : shape).lattice.box;
  if (element.name == "Box" || element.name == "Tank")
    return box_mesh(
        box, {parts_of(box.side(0), size), parts_of(box.side(1), size), parts_of(box.side(2), size)}, dims);
  if (element.name == "Sphere") return rounded_mesh(box, dims, size, dims);
  if (element.name == "Cylinder") return rounded_mesh(box, 2, size, dims);
  if (element.name == "Polygon") return polygon_mesh(element, box, size, variables);
  return std::nullopt;
}

TriangleMesh contour_of(const Shape& shape) { return Contour(shape).surface.mesh; }

}  // namespace sphlume
