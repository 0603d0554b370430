#include "geometry/cut_cells.hpp"

#include <span>

namespace sphlume {

namespace {

bool is_within(const Bounds& box, const Periods& periods) {
  for (int axis = 0; axis < 3; ++axis) {
    if (periods.along(axis) &&
        (box.min[axis] < periods.start[axis] || box.max[axis] > periods.start[axis] + periods.length[axis]))
      return false;
  }
  return true;
}

}  // namespace

bool overlap(const Shape& a, const Shape& b) {
  Bounds box = Bounds::none();
  for (const Point& corner : corners_of(a.lattice.box)) {
    const Point in_b = b.pose.to_own(a.pose.to_world(corner));
    box.include({in_b, in_b});
  }
  bool in_hollow = true;
  for (int axis = 0; axis < a.dims(); ++axis) {
    if (box.max[axis] <= b.lattice.box.min[axis] || box.min[axis] >= b.lattice.box.max[axis]) return false;
    in_hollow = in_hollow && box.min[axis] >= b.hollow.min[axis] && box.max[axis] <= b.hollow.max[axis];
  }
  return !in_hollow;
}

CutCells::CutCells(const Shape& shape, const Surroundings& around, bool finely)
    : shape_(shape), periods_(around.periods), is_wanted_(around.window.holds), last_(shape.lattice.cells) {
  if (is_wanted_ && !shape.cloud) {
    Bounds box = shape.bounds();
    for (int axis = 0; axis < shape.dims(); ++axis) {
      box.min[axis] = std::clamp(around.window.box.min[axis], box.min[axis], box.max[axis]);
      box.max[axis] = std::clamp(around.window.box.max[axis], box.min[axis], box.max[axis]);
    }
    box = shape.pose.inverse().to_world(box);
    first_ = shape.lattice.cell_of(box.min);
    last_ = shape.lattice.cell_of(box.max);
  }
  Shapes taken;
  std::ranges::copy_if(around.taken, std::back_inserter(taken),
                       [&](const Shape& other) { return overlap(shape, other); });
  taken_ = ShapeUnion(std::move(taken));
  is_whole_ =
      taken_.shapes().empty() && shape.holes.empty() && !shape.inside && is_within(shape.bounds(), periods_);

  const auto in_world = [&](Point cells) {
    for (int axis = 0; axis < 3; ++axis) cells[axis] *= axis < shape.dims() ? shape.pitch(axis) : 0;
    return shape.pose.turn(cells);
  };
  for (const auto& [x, y, z] : shape.lattice.steps(1)) {
    if (x != 0 || y != 0 || z != 0)
      steps_.push_back(in_world({static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)}));
  }
  // A lattice of samples whose coordinates all differ.
  const int samples = finely ? 2000 : 200;
  const auto [across, up] = finely ? std::pair(769, 1361) : std::pair(59, 81);
  const auto coordinate = [&](int k) { return (k % samples + 0.5) / samples - 0.5; };
  // These offsets make the lattice symmetric about the centre.
  for (int k = 0; k < samples; ++k)
    samples_.push_back(
        in_world({coordinate(k), coordinate(across * k + across / 2), coordinate(up * k + up / 2)}));
}

bool CutCells::is_free(const Point& point) const {
  return shape_.contains(point) && !taken_.contains(point) && periods_.wrap(point) == point;
}

Piece CutCells::measure(const Index& cell) const {
  const Point centre = shape_.pose.to_world(shape_.lattice.centre(cell));
  std::vector<Point> hits;
  hits.reserve(samples_.size());
  std::ranges::copy_if(samples_, std::back_inserter(hits),
                       [&](const Point& sample) { return is_free(along(centre, sample, 1)); });
  const auto count = static_cast<double>(hits.size());
  if (hits.empty() || hits.size() == samples_.size()) return {cell, centre, hits.empty() ? 0.0 : 1.0};
  Point mean{};
  for (const Point& hit : hits) mean = along(mean, hit, 1 / count);
  if (!is_free(along(centre, mean, 1)))
    mean = std::ranges::min(hits, {}, [&](const Point& hit) { return norm(between(mean, hit)); });
  return {cell, along(centre, mean, 1), count / static_cast<double>(samples_.size())};
}

void CutCells::visit_cell(const Index& cell, const Point& centre,
                          const std::function<void(const Piece&)>& visit) const {
  if (is_wanted_ && !is_wanted_(centre)) return;
  if (is_whole_) return visit({cell, centre});
  const bool inside = is_free(centre);
  const auto differs = [&](const Point& step) { return is_free(along(centre, step, 0.499)) != inside; };
  const bool is_cut = std::ranges::any_of(std::span(steps_).last(size_t{1} << shape_.dims()), differs);
  const Piece piece = is_cut ? measure(cell) : Piece{cell, centre, inside ? 1.0 : 0.0};
  if (piece.fraction > 0) visit(piece);
}

void CutCells::for_each(const std::function<void(const Piece&)>& visit, const Rows& rows) const {
  if (shape_.cloud) {
    const std::vector<Point>& points = shape_.cloud->points;
    for (std::int64_t k = rows.begin; k < std::min(rows.end, std::ssize(points)); ++k) {
      const Piece piece{.centroid = periods_.wrap(shape_.pose.to_world(points[k])),
                        .row = static_cast<double>(shape_.cloud->first_row + k - shape_.cloud->own_begin)};
      if (!contains(shape_.holes, piece.centroid) && !taken_.contains(piece.centroid)) visit(piece);
    }
    return;
  }
  const Lattice& lattice = shape_.lattice;
  for (std::int64_t row = rows.begin; row < std::min(rows.end, lattice.cells[1] * lattice.cells[2]); ++row) {
    Index cell{0, row % lattice.cells[1], row / lattice.cells[1]};
    if (cell[1] < first_[1] || cell[1] > last_[1] || cell[2] < first_[2] || cell[2] > last_[2]) continue;
    for (Point own = lattice.centre(cell); cell[0] < lattice.cells[0] && cell[0] <= last_[0]; ++cell[0]) {
      own[0] = lattice.middle(0, cell[0]);
      if (within(shape_.hollow, own, lattice.dims)) {
        cell[0] += std::llround(shape_.hollow.side(0) / lattice.pitch(0)) - 1;
      } else if (cell[0] >= first_[0]) {
        visit_cell(cell, shape_.pose.to_world(own), visit);
      }
    }
  }
}

std::int64_t Rows::count(const Shape& shape) {
  return shape.cloud ? std::ssize(shape.cloud->points) : shape.lattice.cells[1] * shape.lattice.cells[2];
}

Rows Rows::share_of(const Shape& shape, const Ranks& ranks) {
  const auto [begin, end] =
      shape.cloud ? std::pair(shape.cloud->own_begin, shape.cloud->own_end) : ranks.share(count(shape));
  return {static_cast<std::int64_t>(begin), static_cast<std::int64_t>(end)};
}

Bounds bounds_of_all(const Bounds& own, const Ranks& ranks) {
  Bounds all = Bounds::none();
  for (const Bounds& each : ranks.all_gather(own)) all.include(each);
  return all;
}

void keep_share(std::vector<Cell>& cells, const Ranks& ranks) {
  if (!ranks.are_several()) return;
  const auto [begin, end] = ranks.share(cells.size());
  cells = std::vector(cells.data() + begin, cells.data() + end);
}

}  // namespace sphlume
