#include "scene/surface_pieces.hpp"

#include <set>

#include "core/parallel.hpp"

namespace sphlume {
namespace {

using Pieces = std::vector<SurfacePiece>;

/// Of a face: from `near` to `far` of the way from its apex to the opposite side, and from `left` to `right`
/// of the way across. A line has no breadth.
struct FacePart {
  int apex = 0;
  double near = 0, far = 1, left = 0, right = 1;

  /// How far its centroid is from the apex.
  [[nodiscard]] double out() const { return 2.0 / 3 * (far * far + far * near + near * near) / (far + near); }
  /// Those of the corners in its centroid.
  [[nodiscard]] Point shares(int dims) const {
    if (dims == 2) return {1 - (near + far) / 2, (near + far) / 2, 0};
    Point all{};
    all[apex] = 1 - out();
    all[(apex + 1) % 3] = out() * (left + right) / 2;
    all[(apex + 2) % 3] = out() - all[(apex + 1) % 3];
    return all;
  }
  [[nodiscard]] double share_of_area(int dims) const {
    return dims == 2 ? far - near : (far * far - near * near) * (right - left);
  }
};

/// Cuts it to this size, and on where the spacing is finer. A triangle is cut into strips along its shortest
/// side, so a sliver has no more parts than its length needs.
template <class Visit>
void cut_part(const Triangle& corners, FacePart whole, double size, const SurfaceFit& fit,
              const Visit& visit) {
  const auto length = [&](int opposite) {
    return norm(between(corners[(opposite + 1) % 3], corners[(opposite + 2) % 3]));
  };
  const auto count = [&](double extent) {
    return static_cast<int>(std::max(std::ceil(extent / size - 0.1), 1.0));
  };
  whole.apex = std::ranges::min(std::array{0, 1, 2}, {}, length);
  const int rows = count((whole.far - whole.near) * std::max({length(0), length(1), length(2)}));
  for (int row = 0; row < rows; ++row) {
    FacePart part = whole;
    part.near = std::lerp(whole.near, whole.far, 1.0 * row / rows);
    part.far = std::lerp(whole.near, whole.far, (row + 1.0) / rows);
    const int columns = count((whole.right - whole.left) * part.out() * length(whole.apex));
    for (int column = 0; column < columns; ++column) {
      part.left = std::lerp(whole.left, whole.right, 1.0 * column / columns);
      part.right = std::lerp(whole.left, whole.right, (column + 1.0) / columns);
      const bool is_fine_enough = fit.spacing_at(point_in(corners, part.shares(fit.dims))) > 0.75 * size;
      is_fine_enough ? visit(part, size) : cut_part(corners, part, size / 2, fit, visit);
    }
  }
}

/// How far it is from the point to where solid ends or begins. Infinite if that is out of reach. The first
/// steps are short, so as not to pass over a thin plate that the point is all but on.
double distance_to_change(const Point& from, const Point& way, bool is_inside, const SurfaceFit& fit) {
  for (double same = 1e-6 * fit.spacing; same < fit.reach;) {
    const double next = std::min({4 * same, same + 0.1 * fit.spacing, fit.reach});
    if (fit.is_solid(along(from, way, next)) != is_inside)
      return same + find_crossing(fit.is_solid, along(from, way, same), way, next - same, 8);
    same = next;
  }
  return HUGE_VAL;
}

/// For the front and the back: how far along that side's normal the solid's surface is, if that side has one.
std::array<std::optional<double>, 2> find_sides(const Point& at, const Point& normal, const SurfaceFit& fit) {
  const bool front_is_solid = fit.is_solid(along(at, normal, 1e-6 * fit.spacing));
  const bool back_is_solid = fit.is_solid(along(at, normal, -1e-6 * fit.spacing));
  std::array<std::optional<double>, 2> sides;
  if (front_is_solid != back_is_solid) {
    sides[front_is_solid ? 1 : 0] = 0;
    return sides;
  }
  const std::array distances{distance_to_change(at, normal, front_is_solid, fit),
                             distance_to_change(at, scaled(normal, -1), front_is_solid, fit)};
  const double least = std::ranges::min(distances);
  if (std::isinf(least)) return !front_is_solid && fit.may_be_sheet(at) ? decltype(sides){0, 0} : sides;
  if (!front_is_solid) {
    sides[distances[0] == least ? 1 : 0] = -least;
    return sides;
  }
  // A face in the middle half of a wall stands for both its sides, as a shell element does.
  for (int side = 0; side < 2; ++side) {
    if (distances[side] <= 3 * least) sides[side] = distances[side];
  }
  return sides;
}

Pieces pieces_of(const Triangle& corners, const SurfaceFit& fit) {
  const Point area = vector_area(corners, fit.dims);
  Pieces pieces;
  if (norm(area) == 0) return pieces;
  cut_part(corners, {}, fit.spacing, fit, [&](const FacePart& part, double size) {
    const Point shares = part.shares(fit.dims);
    const Point at = point_in(corners, shares);
    const auto sides = find_sides(at, unit(area), fit);
    for (int side = 0; side < 2; ++side) {
      const Point normal = scaled(unit(area), 1 - 2 * side);
      if (sides[side])
        pieces.push_back({along(at, normal, *sides[side]), normal, part.share_of_area(fit.dims) * norm(area),
                          0, shares, side == 1, size});
    }
  });
  return pieces;
}

void turn_over(Face& face, Pieces& pieces, int dims) {
  std::swap(face[dims - 2], face[dims - 1]);
  if (dims == 2) face[2] = face[1];
  for (SurfacePiece& piece : pieces) {
    std::swap(piece.shares[dims - 2], piece.shares[dims - 1]);
    piece.is_back = !piece.is_back;
  }
}

}  // namespace

void add_to_surface(const TriangleMesh& mesh, const SurfaceFit& fit, SampledSurface& surface) {
  std::vector<Pieces> of_faces(mesh.faces.size());
  share_out(
      of_faces.size(),
      [&](size_t begin, size_t end) {
        for (size_t face = begin; face < end; ++face) of_faces[face] = pieces_of(mesh.triangle(face), fit);
      },
      64);
  std::vector<std::uint32_t> numbers(mesh.vertices.size(), UINT32_MAX);
  const auto number_of_vertex = [&](std::uint32_t vertex) {
    if (numbers[vertex] == UINT32_MAX) {
      numbers[vertex] = surface.mesh.vertices.size();
      surface.mesh.vertices.push_back(mesh.vertices[vertex]);
    }
    return numbers[vertex];
  };
  for (std::uint32_t vertex = 0; fit.keeps_faces && vertex < numbers.size(); ++vertex)
    number_of_vertex(vertex);
  std::set<Triangle> seen;
  for (size_t k = 0; k < mesh.faces.size(); ++k) {
    Pieces& pieces = of_faces[k];
    if (pieces.empty() && !fit.keeps_faces) continue;
    Face& face = surface.mesh.faces.emplace_back();
    std::ranges::transform(mesh.faces[k], face.begin(), number_of_vertex);
    if (2 * std::ranges::count(pieces, true, &SurfacePiece::is_back) > std::ssize(pieces))
      turn_over(face, pieces, fit.dims);
    // A face that is written twice, as for the two sides of a sheet, bears its load once.
    Triangle corners = mesh.triangle(k);
    if (fit.dims == 2) corners[2] = {};
    std::stable_sort(corners.begin(), corners.begin() + fit.dims);
    if (!seen.insert(corners).second) continue;
    for (SurfacePiece& piece : pieces) {
      piece.face = surface.mesh.faces.size() - 1;
      if (!fit.is_covered(piece)) surface.pieces.push_back(piece);
    }
  }
}

}  // namespace sphlume
