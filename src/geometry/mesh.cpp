#include "geometry/mesh.hpp"

#include <atomic>
#include <mutex>

namespace sphlume {

namespace {

/// Answers for a whole voxel at once where no face touches it.
class VoxelCache {
 public:
  VoxelCache(std::shared_ptr<const MeshSolid> solid, double spacing)
      : solid_(std::move(solid)), spacing_(spacing) {}

  /// Several threads may ask.
  bool contains(const Point& point) {
    // On first use, as a shape that is far too large must be refused before that.
    std::call_once(marked_, [&] { mark_touched(); });
    const std::atomic_ref known(states_[voxels_.number(voxels_.cell_of(point))]);
    const State state = known;
    if (state == State::inside || state == State::outside) return state == State::inside;
    const bool is_inside = solid_->contains(point);
    if (state == State::unknown) known = is_inside ? State::inside : State::outside;
    return is_inside;
  }

 private:
  enum class State : std::uint8_t { unknown, touched, inside, outside };

  void mark_touched() {
    voxels_ = Lattice::fit(solid_->box(), 3, spacing_, 1);
    states_.resize(voxels_.size());
    for (size_t face = 0; face < solid_->mesh().faces.size(); ++face) {
      for_each_piece(solid_->mesh().triangle(face), 2 * spacing_, false, [&](const Triangle& piece) {
        for_each_touched(voxels_, box_of(piece), [&](size_t voxel) { states_[voxel] = State::touched; });
      });
    }
  }

  std::shared_ptr<const MeshSolid> solid_;
  double spacing_;
  Lattice voxels_;
  std::once_flag marked_;
  std::vector<State> states_;
};

void cut_faces(const MeshSolid& solid, double size, const PatchVisitor& visit) {
  for (size_t face = 0; face < solid.mesh().faces.size(); ++face) {
    for_each_piece(solid.mesh().triangle(face), size, false, [&](const Triangle& piece) {
      const Point area = vector_area(piece);
      const Point centre = centroid_of(piece);
      const int sides = norm(area) > 0 ? solid.sides_at(face, centre) : 0;
      if (sides > 0) visit({centre, unit(area), sides * norm(area)});
    });
  }
}

/// Where a face passes through a plane.
struct SectionSegment {
  std::array<Point, 2> ends;
  size_t face;
};

std::vector<SectionSegment> segments_in(const TriangleMesh& mesh, const SectionPlane& plane) {
  std::vector<SectionSegment> segments;
  for (size_t face = 0; face < mesh.faces.size(); ++face) {
    const Triangle triangle = mesh.triangle(face);
    SectionSegment segment{.face = face};
    int found = 0;
    for (int k = 0; k < 3; ++k) {
      const Point& a = triangle[k];
      const Point& b = triangle[(k + 1) % 3];
      if ((a[plane.axis] > plane.at) == (b[plane.axis] > plane.at)) continue;
      const double fraction = (plane.at - a[plane.axis]) / (b[plane.axis] - a[plane.axis]);
      segment.ends[found++] = plane.to_2d(along(a, between(a, b), fraction));
    }
    if (segment.ends[0] != segment.ends[1]) segments.push_back(segment);
  }
  return segments;
}

void cut_segments(const std::vector<SectionSegment>& segments, const MeshSolid& solid,
                  const SectionPlane& plane, double size, const PatchVisitor& visit) {
  for (const auto& [ends, face] : segments) {
    const Point side = between(ends[0], ends[1]);
    const double count = std::ceil(norm(side) / size);
    for (std::int64_t k = 0; k < static_cast<std::int64_t>(count); ++k) {
      const Point centre = along(ends[0], side, (static_cast<double>(k) + 0.5) / count);
      const int sides = solid.sides_at(face, plane.to_3d(centre));
      if (sides > 0) visit({centre, unit(cross(side, {0, 0, 1})), sides * norm(side) / count});
    }
  }
}

/// Each cell within reach of the surface knows a point of it that is nearest to the cell's centre.
class Distances {
 public:
  Distances(const Form& form, int dims, double reach, double spacing)
      : lattice_(Lattice::fit(form.box, dims, spacing, 1)) {
    const int layers = static_cast<int>(std::ceil(reach / spacing)) + 1;
    for (int face = 0; face < 2 * dims; ++face) lattice_.extend(face / 2, face % 2, layers);
    nearest_.assign(lattice_.size(), none);
    std::vector<size_t> front;
    form.patches(spacing, [&](const Patch& patch) {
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

Form with_distances(Form form, int dims) {
  form.distances = [form, dims](double reach, double spacing) {
    return Distances(form, dims, reach, spacing);
  };
  return form;
}

std::shared_ptr<const MeshRepair> repair_of(const std::shared_ptr<const MeshSolid>& solid,
                                            std::optional<SectionPlane> plane) {
  MeshRepair repair{.added_faces = [solid] { return solid->added_faces(); }};
  if (solid->has_cavity())
    repair.in_cavity = [=](const Point& at) { return solid->is_in_cavity(plane ? plane->to_3d(at) : at); };
  return std::make_shared<const MeshRepair>(std::move(repair));
}

}  // namespace

Form form_of(const std::shared_ptr<const MeshSolid>& solid, double spacing) {
  const auto cache = std::make_shared<VoxelCache>(solid, spacing);
  Form form{.box = solid->box(),
            .inside = [cache](const Point& at) { return cache->contains(at); },
            .patches = [solid](double size, const PatchVisitor& visit) { cut_faces(*solid, size, visit); },
            .repair = repair_of(solid, std::nullopt)};
  if (solid->is_sheet()) form.inside = [](const Point& /*at*/) { return false; };
  return with_distances(std::move(form), 3);
}

std::optional<Form> section_of(const std::shared_ptr<const MeshSolid>& solid, SectionPlane plane,
                               double spacing) {
  // A plane often holds vertices or whole faces, as the end of an extrusion or the cut of a half model does.
  // The section is taken just beside it, towards the middle.
  const Bounds& whole = solid->box();
  plane.at += std::copysign(1e-6 * whole.side(plane.axis),
                            (whole.min[plane.axis] + whole.max[plane.axis]) / 2 - plane.at);
  const auto segments = std::make_shared<std::vector<SectionSegment>>(segments_in(solid->mesh(), plane));
  if (segments->empty()) return std::nullopt;
  Bounds box = Bounds::none();
  for (const SectionSegment& segment : *segments) {
    for (const Point& end : segment.ends) box.include({end, end});
  }
  return with_distances(
      {.box = at_least(box, spacing, 2),
       .inside = [solid, plane](const Point& at) { return solid->contains(plane.to_3d(at)); },
       .patches = [=](double size,
                      const PatchVisitor& visit) { cut_segments(*segments, *solid, plane, size, visit); },
       .repair = repair_of(solid, plane)},
      2);
}

}  // namespace sphlume
