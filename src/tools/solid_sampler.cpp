#include "tools/solid_sampler.hpp"

#include <fmt/format.h>

#include "launch/operands.hpp"

namespace sphlume {
namespace {

/// Half of a kernel lies before a flat face, and an eighth in the corner of a box.
constexpr double room_before_face = 0.5, least_room_before_face = 0.1;

/// The attributes that name fields of the solid's particles, and where those go.
constexpr std::array particle_parts{
    std::pair{"normal", &ParticleLoad::normal}, std::pair{"total", &ParticleLoad::total},
    std::pair{"front", &ParticleLoad::front}, std::pair{"back", &ParticleLoad::back},
    std::pair{"heat", &ParticleLoad::heat}};

size_t solid_of(const Element& tool, const Sets& sets) {
  const SetMask named = sets.parse(tool.at("on"));
  if (const auto set = named.single(); set && named.meets(sets.solids())) return *set;
  throw CaseError(tool.where, fmt::format("'on' must name one wall or body. The case has: {}.",
                                          sets.describe(sets.solids())));
}

}  // namespace

SolidSampler::SolidSampler(const Declaration& declaration, CalcServer& server)
    : scope_(declaration.scope),
      dims_(server.variables.dims()),
      set_(solid_of(declaration.element, server.particles.sets)),
      sampler_(declaration, server),
      access_(sampler_.access()),
      point_(server.variables.get({"point", declaration.element.where}, scope_).index),
      place_(declaration.element.at("place"), scope_, server.variables, Type::vector(dims_)),
      pressure_(declaration.element.at("pressure"), scope_, server.variables, Type{}),
      share_(declaration.element.at("share"), scope_, server.variables, Type{}) {
  const Element& element = declaration.element;
  for (const auto& [attribute, part] : particle_parts) {
    const Variable& field = *fields_.emplace_back(&input_operand(declaration, attribute, server));
    require_type(field, server.variables["u"].type, element.where);
    if (!field.is_field()) throw CaseError(element.where, fmt::format("'{}' must name a field.", attribute));
    access_.reads[field.index] |= SetMask::of(set_);
  }
  for (const ScalarFormula* formula : {&place_, &pressure_, &share_}) merge(access_.reads, formula->reads());
}

void SolidSampler::add_to(SolidSample& sample, const SampledSurface& surface, const Pose& pose,
                          CalcServer& server) {
  Numbers written;
  std::vector<Point> points, facings;
  for (const SurfacePiece& piece : surface.pieces) {
    written.insert(written.end(), piece.at.begin(), piece.at.begin() + dims_);
    points.push_back(pose.to_world(piece.at));
    facings.push_back(pose.turn(piece.normal));
  }
  sampler_.place(points, facings, server);
  const PointSums sums = sampler_.sum_on_host(server);
  std::vector<ParticleLoad> particles;
  for (const Bytes& part : server.device.ranks.collect(to_bytes<ParticleLoad>(own_particles(server))))
    std::ranges::copy(from_bytes<std::vector<ParticleLoad>>(part), std::back_inserter(particles));
  if (!server.device.ranks.is_first()) return;
  take_to_own_axes(particles, pose, bounds_of(points), server.particles.search.frame);
  std::ranges::copy(particles, std::back_inserter(sample.particles));
  const Numbers own = pressures(sums, written, server);
  const Numbers shares = share_.for_each(sums.count, {{point_, written}}, server);
  for (size_t k = 0; k < own.size(); ++k) sample.pressures[k] += shares[k] * own[k];
}

Pose SolidSampler::pose_now(CalcServer& server) const {
  // The origin, and then the tip of each axis.
  Numbers tips(static_cast<size_t>(dims_ + 1) * dims_);
  for (int axis = 0; axis < dims_; ++axis) tips[(axis + 1) * dims_ + axis] = 1;
  const Numbers moved = place_.for_each(dims_ + 1, {{point_, tips}}, server);
  Pose pose;
  for (int k = 0; k < dims_; ++k) {
    pose.origin[k] = moved[k];
    for (int axis = 0; axis < dims_; ++axis) pose.axes[axis][k] = moved[(axis + 1) * dims_ + k] - moved[k];
  }
  return pose;
}

/// Those of this rank that bear a load, in the world's axes.
std::vector<ParticleLoad> SolidSampler::own_particles(CalcServer& server) const {
  const ParticleStore& store = server.particles;
  const auto family = static_cast<size_t>(store.sets.all()[set_].family);
  const size_t first = store.starts.at[family];
  const size_t count = store.starts.at[family + 1] - first;
  const auto sets = server.device.download<SetNumber>(server.variables["particle.set"].buffer, count, first);
  std::vector<ParticleLoad> particles(std::ranges::count(sets, set_), {.spacing = store.search.spacing});
  const auto fetch = [&](const Buffer& buffer, const Type& type, Point ParticleLoad::*part) {
    const Bytes values =
        server.device.download<std::byte>(buffer, count * type.bytes(), first * type.bytes());
    auto particle = particles.begin();
    for (size_t slot = 0; slot < count; ++slot) {
      if (sets[slot] != set_) continue;
      for (int axis = 0; axis < dims_; ++axis)
        ((*particle).*part)[axis] = type.load(&values[slot * type.bytes()], axis);
      ++particle;
    }
  };
  const PositionFrame& frame = store.search.frame;
  fetch(server.variables["r"].buffer, {frame.number(), TensorRank::vector, dims_}, &ParticleLoad::at);
  for (size_t k = 0; k < fields_.size(); ++k)
    fetch(fields_[k]->buffer, fields_[k]->type, particle_parts.at(k).second);
  std::erase_if(particles, [](const ParticleLoad& each) {
    return norm(each.total) + norm(each.front) + norm(each.back) + norm(each.heat) == 0;
  });
  for (ParticleLoad& particle : particles) {
    for (int axis = 0; axis < dims_; ++axis) particle.at[axis] = frame.decode(particle.at[axis], axis);
  }
  return particles;
}

/// Particles stay within a period, and the mesh does not. So each is taken to the image that is nearest to
/// it.
void SolidSampler::take_to_own_axes(std::vector<ParticleLoad>& particles, const Pose& pose,
                                    const Bounds& mesh, const PositionFrame& frame) const {
  Periods periods;
  for (int axis = 0; axis < dims_; ++axis) {
    periods.length[axis] = frame.period[axis] * frame.quantum;
    periods.start[axis] = (mesh.min[axis] + mesh.max[axis] - periods.length[axis]) / 2;
  }
  const Pose back{pose.axes};
  for (ParticleLoad& particle : particles) {
    particle.at = pose.to_own(periods.wrap(particle.at));
    for (const auto& [attribute, part] : particle_parts) {
      if (part != &ParticleLoad::heat) particle.*part = back.to_own(particle.*part);
    }
  }
}

/// At these points of the solid as it was written.
Numbers SolidSampler::pressures(const PointSums& sums, const Numbers& points, CalcServer& server) const {
  std::map<int, Numbers> given{{point_, points}};
  const auto give = [&](const std::string& name, int parts, const auto& value_at) {
    const Variable* variable = server.variables.find(scope_.qualify(name));
    if (variable == nullptr || variable->type.components() != parts) return;
    Numbers& values = given[variable->index];
    for (size_t piece = 0; piece < sums.count; ++piece) {
      for (int part = 0; part < parts; ++part) values.push_back(value_at(piece, part));
    }
  };
  give("wetness", 1, [&](size_t piece, int /*part*/) {
    return sums.fluid(piece) / std::max(room_before_face - sums.blocked(piece), least_room_before_face);
  });
  int first = 0;
  for (const Variable* field : sampler_.fields()) {
    const int parts = field->type.components();
    give("mean_" + field->name, parts,
         [&](size_t piece, int part) { return sums.mean(piece, first + part); });
    if (parts == 1)
      give("moment_" + field->name, dims_,
           [&](size_t piece, int axis) { return sums.mean(piece, first, axis); });
    first += parts;
  }
  return pressure_.for_each(sums.count, given, server);
}

}  // namespace sphlume
