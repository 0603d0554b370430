#include "launch/point_sampler.hpp"

#include <fmt/format.h>

#include "core/files.hpp"
#include "launch/launch.hpp"
#include "launch/operands.hpp"

namespace sphlume {
namespace {

const Variable& sampled_field(const Text& name, const Scope& scope, Variables& variables) {
  const Variable& field = variables.get(name, scope);
  if (!field.is_field())
    throw CaseError(name.where, fmt::format("'{}' is not a field. Name fields, such as u or p.", name.value));
  if (field.is_position())
    throw CaseError(name.where, "'r' at a point is that point. Name other fields, such as u or p.");
  return field;
}

/// In whole quanta, and then 1; or all 0, if no particle can be near.
std::array<std::int32_t, 4> stored_point(const Point& point, const SearchSpec& search) {
  const PositionFrame& frame = search.frame;
  std::array<std::int32_t, 4> stored{0, 0, 0, 1};
  for (int axis = 0; axis < search.dims; ++axis) {
    const double quanta = std::floor(frame.place(point[axis], axis) * frame.unit() / frame.quantum);
    if (!(std::abs(quanta) < 0x1p30 + search.support / frame.quantum && std::abs(quanta) < 0x1p31)) return {};
    stored[axis] = static_cast<std::int32_t>(quanta);
  }
  return stored;
}

}  // namespace

double PointSums::mean(size_t point, int channel, std::optional<int> axis) const {
  const size_t sum = 3 + (dims + channel) * (1 + dims) + (axis ? 1 + *axis : 0);
  return fluid(point) > 0 ? sums[sum * count + point] / fluid(point) * (axis ? reach : 1) : 0;
}

std::vector<Attribute> PointSampler::attributes() {
  return {{"fields", "names", "A list of the fields to sample, by their names in the case", true},
          {"fluids", "names", "The sets of particles to sample. Default: `fluids`"},
          {"reach", "value",
           "The radius of the Wendland sampling kernel, which is capped at the model's kernel support", true},
          {"volume", "name", "A field with the volume that each fluid or solid particle occupies", true},
          {"screen", "value",
           "A vector field s that screens particles behind thin plates. A particle is hidden from a point if "
           "s · (its position − the point) is over 1",
           true}};
}

PointSampler::PointSampler(const Declaration& declaration, CalcServer& server)
    : dims_(server.variables.dims()),
      real_{server.variables.is_double() ? Number::f64 : Number::f32},
      fluids_(server.particles.sets.parse(declaration.element.get("fluids", "fluids"))),
      reach_(std::min(server.variables.positive(declaration.element, "reach", declaration.scope),
                      server.particles.search.support)),
      volume_(&sampled_field(declaration.element.at("volume"), declaration.scope, server.variables)),
      screen_(&sampled_field(declaration.element.at("screen"), declaration.scope, server.variables)) {
  const Element& element = declaration.element;
  const Sets& sets = server.particles.sets;
  if (const SetMask others = fluids_ - sets.mask_of(Family::fluids); !others.empty()) {
    throw CaseError(element.where,
                    fmt::format("only fluids can be sampled, and not {}. The case has: {}.",
                                sets.describe(others), sets.describe(sets.mask_of(Family::fluids))));
  }
  require_type(*volume_, real_, element.where);
  require_type(*screen_, {real_.number, TensorRank::vector, dims_}, element.where);
  for (const Text& name : split_list(element.at("fields"))) {
    const Variable* field = &sampled_field(name, {}, server.variables);
    if (std::ranges::count(fields_, field) > 0) continue;
    fields_.push_back(field);
    channels_ += field->type.components();
    access_.reads[field->index] = fluids_;
  }
  if (fields_.empty()) throw CaseError(element.where, "'fields' is empty. Name some, such as u or p.");
  access_.reads[volume_->index] = fluids_ | sets.solids();
  access_.reads[screen_->index] = fluids_;
  if (server.level() > 0 && element.has("leads")) {
    leads_ = &sampled_field(element.at("leads"), declaration.scope, server.variables);
    require_type(*leads_, real_, element.where);
    access_.reads[leads_->index] = fluids_ | sets.solids();
  }
  for (const char* name : {"r", "particle.set"}) access_.reads[server.variables[name].index] = every_set;
  // It searches the cells, so no set needs a list.
  access_.pairs.emplace_back();
}

Program PointSampler::prepare(CalcServer& server, const std::string& more) {
  std::string parameters;
  std::string values;
  for (size_t k = 0; k < fields_.size(); ++k) {
    const Type& type = fields_[k]->type;
    const Type number{type.number};
    parameters += fmt::format(", __global const {}* field{}", number.name(), k);
    for (int component = 0; component < type.components(); ++component)
      values += fmt::format(", field{}[(size_t)j * {} + {}]", k, type.bytes() / number.bytes(),
                            type.place(component));
  }
  Program program = build_on_formulas(
      fmt::format("#define CHANNELS {}\n#define FIELD_PARAMETERS {}\n#define FIELD_VALUES(j) {}\n{}{}",
                  channels_, parameters, values, read_resource("kernels/point_sums.cl"), more),
      server);
  kernel_ = program.at("sum_round_points");
  fluid_sets_ = server.device.upload(fluids_.bitmap());
  solid_sets_ = server.device.upload(server.particles.sets.solids().bitmap());
  return program;
}

size_t PointSampler::length() const { return size_t{count_} * (3 + (dims_ + channels_) * (1 + dims_)); }

void PointSampler::place(const std::vector<Point>& points, const std::vector<Point>& facings,
                         CalcServer& server) {
  Device& device = server.device;
  count_ = points.size();
  std::vector<std::array<std::int32_t, 4>> stored;
  stored.reserve(count_);
  for (const Point& point : points) stored.push_back(stored_point(point, server.particles.search));
  points_ = device.upload(stored);
  const Type& vector = screen_->type;
  Bytes ways(facings.size() * vector.bytes());
  for (size_t k = 0; k < facings.size(); ++k) {
    for (int axis = 0; axis < dims_; ++axis) vector.store(&ways[k * vector.bytes()], axis, facings[k][axis]);
  }
  facings_ = facings.empty() ? Buffer() : device.upload(ways);
  device.reserve(sums_, length() * real_.bytes());
}

void PointSampler::launch(CalcServer& server) {
  const SearchSpec& search = server.particles.search;
  // A point on a plate looks from its own side of that, from a little short of the nearest fluid.
  const double lift = 0.4 * search.spacing;
  server.particles.neighbours().bind_cells(kernel_.with());
  for (const Buffer& buffer :
       {server.variables["r"].buffer, server.variables["particle.set"].buffer, fluid_sets_, solid_sets_,
        volume_->buffer, screen_->buffer, leads_ != nullptr ? leads_->buffer : Buffer(), points_, facings_})
    kernel_.add(buffer);
  kernel_.add(count_);
  for (const double number : {search.frame.unit() / reach_, reach_, lift})
    kernel_.add_bytes(pack({number}, real_).data(), real_.bytes());
  kernel_.add(sums_);
  for (const Variable* field : fields_) kernel_.add(field->buffer);
  server.device.launch_items(kernel_, count_);
}

/// Each rank has summed over its own particles.
Numbers PointSampler::collect(CalcServer& server) const {
  Numbers all;
  const size_t size = real_.bytes();
  for (const Bytes& part :
       server.device.ranks.collect(server.device.download<std::byte>(sums_, length() * size))) {
    all.resize(length());
    for (size_t k = 0; k < all.size(); ++k) all[k] += real_.load(&part[k * size], 0);
  }
  return all;
}

const Buffer& PointSampler::sum(CalcServer& server) {
  launch(server);
  if (const Numbers all = server.device.ranks.are_several() ? collect(server) : Numbers(); !all.empty()) {
    Bytes bytes(all.size() * real_.bytes());
    real_.store_each(bytes.data(), 0, all);
    server.device.write(sums_, bytes);
  }
  return sums_;
}

PointSums PointSampler::sum_on_host(CalcServer& server) {
  launch(server);
  return {collect(server), count_, dims_, reach_};
}

}  // namespace sphlume
