#include "geometry/mesh_solid.hpp"

namespace sphlume {
namespace {

/// In spacings: how far a vertex may be moved onto another, and how near to one plane a flat sheet is.
constexpr double mesh_tolerance = 0.1;

/// What stitching leaves between gaps, where several meet, is no wider than this many spacings.
bool is_gap(const Hole& hole, double spacing) { return hole.diameter <= 1.5 * spacing; }

/// A deck with its sheer is warped by under a tenth of its hydraulic diameter. A box that lacks two
/// neighbouring sides is by 0.15 or more.
bool is_nearly_flat(const Hole& hole, double spacing) {
  return hole.warp <= std::max(hole.diameter / 8, spacing / 2);
}

}  // namespace

Bounds at_least(Bounds box, double least, int dims) {
  for (int axis = 0; axis < dims; ++axis) {
    const double lack = std::max(0.0, least - box.side(axis));
    box.min[axis] -= lack / 2;
    box.max[axis] += lack / 2;
  }
  return box;
}

MeshSolid::MeshSolid(TriangleMesh mesh, double spacing, OpenSurfaces open_surfaces)
    : spacing_(spacing), box_(Bounds::none()) {
  const bool is_sheet = open_surfaces == OpenSurfaces::sheets;
  WeldedMesh welded = weld(std::move(mesh), is_sheet ? 0 : mesh_tolerance * spacing);
  if (welded.mesh.faces.empty()) return;
  for (size_t face = 0; face < welded.mesh.faces.size(); ++face)
    box_.include(box_of(welded.mesh.triangle(face)));
  box_ = at_least(box_, spacing, 3);
  if (is_sheet) {
    shells_ = {std::move(welded.mesh), std::vector<FaceRole>(welded.written.size())};
    kinds_ = {ShellKind::sheet};
    return;
  }

  shells_ = stitch(std::move(welded), spacing);
  std::vector<Hole> holes = find_holes(shells_);
  for (const Hole& hole : holes) {
    for (const Face& face : hole.cap) shells_.add(face, {.shell = hole.shell, .is_added = true});
  }
  std::erase_if(holes, [&](const Hole& hole) { return is_gap(hole, spacing); });
  std::ranges::stable_sort(holes, std::greater(), &Hole::diameter);
  find_sheets(holes, open_surfaces);
  windings_.emplace(shells_, box_);

  const auto is_usable = [&](size_t shell) {
    return kinds_[shell] != ShellKind::sheet ||
           (open_surfaces == OpenSurfaces::capped_unless_two_sided && shells_.shells[shell].is_two_sided);
  };
  bool has_usable = false;
  for (size_t shell = 0; shell < kinds_.size(); ++shell) has_usable = has_usable || is_usable(shell);
  for (Hole& hole : holes) {
    if (kinds_[hole.shell] == ShellKind::sheet) {
      // A fin beside a solid is a plate. Flat sheets alone enclose nothing.
      if (!has_usable) unclosed_.push_back(std::move(hole));
    } else if (is_nearly_flat(hole, spacing)) {
      capped_.push_back(std::move(hole));
    } else if (ends_on_others(hole)) {
      kinds_[hole.shell] = ShellKind::attached;
    } else {
      unclosed_.push_back(std::move(hole));
    }
  }
  weights_ = weigh_shells(shells_, kinds_, *windings_, spacing);
}

/// An open shell is a sheet if all of it lies in the plane of its widest hole.
void MeshSolid::find_sheets(const std::vector<Hole>& holes, OpenSurfaces open_surfaces) {
  kinds_.assign(shells_.shells.size(), ShellKind::closed);
  std::vector<const Hole*> widest(kinds_.size());
  for (const Hole& hole : holes) {
    if (widest[hole.shell] == nullptr) widest[hole.shell] = &hole;
    kinds_[hole.shell] = ShellKind::sheet;
  }
  for (size_t face = 0; face < shells_.roles.size(); ++face) {
    const std::uint32_t shell = shells_.roles[face].shell;
    const Hole* hole = widest[shell];
    if (hole == nullptr ||
        (open_surfaces == OpenSurfaces::capped_unless_two_sided && shells_.shells[shell].is_two_sided))
      continue;
    for (const Point& corner : shells_.mesh.triangle(face)) {
      if (std::abs(dot(between(hole->rim.front(), corner), hole->normal)) > mesh_tolerance * spacing_)
        kinds_[shell] = ShellKind::closed;
    }
  }
}

/// Whether all of the rim is in other shells or within a spacing of them, as where a strut meets a hull.
bool MeshSolid::ends_on_others(const Hole& hole) const {
  const std::vector<Index> steps = Lattice().steps(1);
  const auto is_held = [&](const Point& point) {
    bool found = false;
    for (size_t k = 0; k < steps.size() && !found; ++k) {
      const Point way{static_cast<double>(steps[k][0]), static_cast<double>(steps[k][1]),
                      static_cast<double>(steps[k][2])};
      windings_->for_each_shell_round(k == 0 ? point : along(point, unit(way), spacing_), [&](auto shell) {
        found = found || (shell != hole.shell && kinds_[shell] != ShellKind::sheet);
      });
    }
    return found;
  };
  for (size_t k = 0; k < hole.rim.size(); ++k) {
    const Point& corner = hole.rim[k];
    if (!is_held(corner) ||
        !is_held(along(corner, between(corner, hole.rim[(k + 1) % hole.rim.size()]), 0.5)))
      return false;
  }
  return true;
}

bool MeshSolid::contains(const Point& point) const {
  int sum = 0;
  if (windings_) windings_->for_each_shell_round(point, [&](std::uint32_t shell) { sum += weights_[shell]; });
  return sum > 0;
}

bool MeshSolid::has_cavity() const {
  return std::ranges::any_of(weights_, [](int weight) { return weight < 0; });
}

bool MeshSolid::is_in_cavity(const Point& point) const {
  bool found = false;
  if (windings_)
    windings_->for_each_shell_round(point, [&](std::uint32_t shell) { found |= weights_[shell] < 0; });
  return found && !contains(point);
}

std::vector<Triangle> MeshSolid::added_faces() const {
  std::vector<Triangle> added;
  for (size_t face = 0; face < shells_.roles.size(); ++face) {
    const Triangle triangle = shells_.mesh.triangle(face);
    if (shells_.roles[face].is_added && sides_at(face, centroid_of(triangle)) > 0) added.push_back(triangle);
  }
  return added;
}

int MeshSolid::sides_at(size_t face, const Point& point) const {
  const FaceRole& role = shells_.roles[face];
  if (!role.is_added) return kinds_[role.shell] == ShellKind::sheet ? 2 : 1;
  const Point area = vector_area(shells_.mesh.triangle(face));
  if (norm(area) == 0) return 0;
  const Point step = scaled(unit(area), mesh_tolerance * spacing_);
  return contains(along(point, step, 1)) != contains(along(point, step, -1)) ? 1 : 0;
}

}  // namespace sphlume
