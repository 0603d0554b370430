#include "tools/load_transfer.hpp"

#include <numeric>

#include "core/parallel.hpp"

namespace sphlume {
namespace {

/// In spacings: how far to the side of the nearest piece a particle may be, and how far its load is spread.
/// The second is wide enough to hide the lattice.
constexpr double most_aside = 1.5, spread_radius = 2;

PointTree tree_of(const std::vector<SurfacePiece>& pieces) {
  std::vector<Point> places(pieces.size());
  std::ranges::transform(pieces, places.begin(), &SurfacePiece::at);
  std::vector<std::uint32_t> all(pieces.size());
  std::iota(all.begin(), all.end(), 0);
  return {places, all};
}

Point solve_symmetric(const std::array<Point, 3>& rows, const Point& right) {
  const std::array<Point, 3> adjugate{cross(rows[1], rows[2]), cross(rows[2], rows[0]),
                                      cross(rows[0], rows[1])};
  return scaled(point_in(adjugate, right), 1 / dot(rows[0], adjugate[0]));
}

}  // namespace

LoadTransfer::LoadTransfer(std::shared_ptr<const SampledSurface> surface, double spacing, double depth)
    : surface_(std::move(surface)), spacing_(spacing), depth_(depth), tree_(tree_of(surface_->pieces)) {}

/// The nearest that looks along `way`, unless that is 0. Null if the mesh does not reach over the point.
const SurfacePiece* LoadTransfer::piece_over(const ParticleLoad& particle, const Point& way) const {
  const Point& at = particle.at;
  const SurfacePiece* nearest = nullptr;
  double least = HUGE_VAL;
  const bool is_any = norm(way) == 0;
  // A solid's own mesh has no rim but where another solid covers it, and particles under that bear a load
  // too.
  const double aside = surface_->is_own ? HUGE_VAL : most_aside;
  for (const double radius :
       {most_aside * particle.spacing, (depth_ / spacing_ + 1) * particle.spacing, depth_ + spacing_}) {
    tree_.for_each_near(at, at, radius, [&](std::uint32_t number, double /*fraction*/) {
      const SurfacePiece& piece = surface_->pieces[number];
      const Point offset = between(at, piece.at);
      if (dot(offset, offset) >= least || (!is_any && dot(way, piece.normal) < 0.1) ||
          norm(cross(offset, piece.normal)) > aside * std::max(particle.spacing, piece.size))
        return;
      least = dot(offset, offset);
      nearest = &piece;
    });
    if (nearest != nullptr) return nearest;
  }
  return is_any ? nullptr : piece_over(particle, {});
}

LoadTransfer::Shares LoadTransfer::shares_of(const ParticleLoad& particle, const Point& way,
                                             const std::vector<Point>& images) const {
  const SurfacePiece* over = piece_over(particle, way);
  if (over == nullptr) return {};
  const double size = std::max(particle.spacing, over->size);
  Point foot = along(particle.at, over->normal, dot(between(particle.at, over->at), over->normal));
  if (norm(between(foot, over->at)) > most_aside * size) foot = over->at;
  const double radius = spread_radius * size;
  Shares shares;
  double sum = 0;
  for (const Point& shift : images) {
    const Point centre = along(foot, shift, 1);
    tree_.for_each_near(centre, centre, radius, [&](std::uint32_t number, double /*fraction*/) {
      const SurfacePiece& piece = surface_->pieces[number];
      const double alike = dot(piece.normal, over->normal);
      const double taper = 1 - std::pow(norm(between(centre, piece.at)) / radius, 2);
      if (alike > 0) sum += shares.emplace_back(number, piece.area * alike * taper * taper).second;
    });
  }
  for (auto& [number, share] : shares) share /= sum;
  return shares;
}

TransferredLoads LoadTransfer::spread(const std::vector<ParticleLoad>& particles,
                                      const std::vector<Point>& images) const {
  const size_t count = surface_->pieces.size();
  TransferredLoads loads{std::vector<Point>(count), Numbers(count), Numbers(count)};
  double all = 0;
  // The searches are shared among threads, and their results are added in order.
  constexpr size_t batch = 2048;
  for (size_t first = 0; first < particles.size(); first += batch) {
    const auto some = std::span(particles).subspan(first, std::min(batch, particles.size() - first));
    std::vector<std::array<Shares, 2>> found(some.size());
    const auto search = [&](size_t begin, size_t end) {
      for (size_t k = begin; k < end; ++k) {
        found[k][0] = shares_of(some[k], some[k].normal, images);
        if (norm(some[k].back) > 0 || some[k].heat[1] != 0)
          found[k][1] = shares_of(some[k], scaled(some[k].normal, -1), images);
      }
    };
    share_out(some.size(), search, 128);
    for (size_t k = 0; k < some.size(); ++k) {
      const ParticleLoad& particle = some[k];
      all += norm(particle.total);
      if (found[k][0].empty()) {
        loads.left_out += norm(particle.total);
        continue;
      }
      loads.force = along(loads.force, particle.total, 1);
      loads.moment = along(loads.moment, cross(particle.at, particle.total), 1);
      for (const auto& [piece, share] : found[k][0]) {
        loads.forces[piece] = along(loads.forces[piece], particle.front, share);
        loads.weights[piece] += share * norm(particle.total);
        loads.heat[piece] += share * particle.heat[0];
      }
      for (const auto& [piece, share] : found[k][1]) {
        loads.forces[piece] = along(loads.forces[piece], particle.back, share);
        loads.heat[piece] += share * particle.heat[1];
      }
    }
  }
  if (all > 0) loads.left_out /= all;
  return loads;
}

/// The correction is a weight times a rigid motion, shift + turn × arm, which is what least squares gives.
std::vector<Point> LoadTransfer::balance(const std::vector<Point>& forces,
                                         const TransferredLoads& particles) const {
  const size_t count = forces.size();
  std::vector<Point> places(count);
  Numbers weights(count);
  Point force = particles.force;
  Point moment = particles.moment;
  Point centre{};
  double sum = 0;
  for (size_t k = 0; k < count; ++k) {
    const SurfacePiece& piece = surface_->pieces[k];
    places[k] = point_in(surface_->mesh.triangle(piece.face), piece.shares);
    force = along(force, forces[k], -1);
    moment = along(moment, cross(places[k], forces[k]), -1);
    // The particles' part leads a load there that sampling has missed, such as that of a drop.
    weights[k] = norm(forces[k]) + 0.01 * particles.weights[k];
    centre = along(centre, places[k], weights[k]);
    sum += weights[k];
  }
  std::vector<Point> corrections(count);
  if (sum == 0) return corrections;
  centre = scaled(centre, 1 / sum);
  // Loads at one point, or along one line, can bear no moment about it.
  const double least_square = std::pow(0.03 * spacing_, 2);
  std::array<Point, 3> inertia{};
  for (size_t k = 0; k < count; ++k) {
    const Point arm = between(centre, places[k]);
    for (int axis = 0; axis < 3; ++axis) {
      inertia[axis] = along(inertia[axis], arm, -arm[axis] * weights[k] / sum);
      inertia[axis][axis] += (dot(arm, arm) + least_square) * weights[k] / sum;
    }
  }
  const Point turn = solve_symmetric(inertia, along(moment, cross(centre, force), -1));
  for (size_t k = 0; k < count; ++k)
    corrections[k] = scaled(along(force, cross(turn, between(centre, places[k])), 1), weights[k] / sum);
  return corrections;
}

}  // namespace sphlume
