#include "setup/layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "setup/point_formula.hpp"
#include "setup/shapes.hpp"

namespace sphlume {
namespace {

bool is_fluid(const Element& set) { return set.name == "Fluid"; }

Point upward(const Numbers& gravity) {
  size_t axis = gravity.size() - 1;
  for (size_t k = 0; k < gravity.size(); ++k) {
    if (std::abs(gravity[k]) > std::abs(gravity[axis])) axis = k;
  }
  Point up{};
  up[axis] = gravity[axis] > 0 ? -1 : 1;
  return up;
}

/// Refuses what cannot fit before any time or memory goes into it.
void check_size(const Layout& layout, const Resolution& resolution, const DeviceInfo& device) {
  constexpr double least_bytes_each = 300;
  double particles = 0;
  const Shape* largest = nullptr;
  for (const Shapes* shapes : {&layout.fluids, &layout.solids}) {
    for (const Shape& shape : *shapes) {
      // Of a thick solid only a shell is kept, but all of it is searched.
      const bool thick = shapes == &layout.solids && shape.hollow.empty();
      particles += shape.candidate_cells() / (thick ? 20 : 1);
      if (largest == nullptr || shape.candidate_cells() > largest->candidate_cells()) largest = &shape;
    }
  }
  const double bytes = particles * least_bytes_each;
  if (largest == nullptr || (particles < INT32_MAX && bytes < static_cast<double>(device.memory))) return;
  const Bounds& box = largest->bounds;
  throw CaseError(
      largest->where,
      fmt::format(
          "this shape measures {} m. At a spacing of {} m the case has some {:.3g} particles, which need "
          "over {:.3g} GB, and {} has {:.3g} GB. Lengths are in metres; check them, or use a larger spacing.",
          to_string({box.side(0), box.side(1), box.side(2)}, largest->dims), resolution.spacing, particles,
          1e-9 * bytes, device.name, 1e-9 * static_cast<double>(device.memory)));
}

void fill(const CaseDescription& description, const std::vector<Shapes>& shapes, const Resolution& resolution,
          Layout& layout) {
  Surroundings fluid{
      .taken = layout.solids, .fluids = layout.fluids, .solids = layout.solids, .up = layout.up};
  Surroundings solid{.solids = layout.solids};
  for (size_t k = 0; k < shapes.size(); ++k) {
    const bool wet = is_fluid(description.sets[k]);
    std::vector<Cell>& all = layout.cells.emplace_back();
    for (const Shape& shape : shapes[k]) {
      std::vector<Cell> cells =
          wet ? fill_fluid(shape, fluid) : fill_solid(shape, shapes[k], solid, resolution.wall_layers);
      if (cells.empty() && (wet || shape.candidate_cells() == 0)) {
        throw CaseError(
            shape.where,
            fmt::format(
                "this shape of '{}' yields no particle. It is thinner than half the spacing of {}, or "
                "solids and other shapes take all of it.",
                description.sets[k].at("name").value, resolution.spacing));
      }
      all.empty() ? all.swap(cells) : static_cast<void>(all.insert(all.end(), cells.begin(), cells.end()));
      (wet ? fluid : solid).taken.push_back(shape);
    }
  }
}

/// How far the fluid can fall: from its top to its bottom, or to the lowest surface of a solid.
double fall_height(const Layout& layout) {
  const auto height = [&](const Point& p) {
    return p[0] * layout.up[0] + p[1] * layout.up[1] + p[2] * layout.up[2];
  };
  if (layout.fluids.empty()) return 0;
  const Bounds fluid = bounds_of(layout.fluids);
  double bottom = std::min(height(fluid.min), height(fluid.max));
  for (const std::vector<Cell>& cells : layout.cells) {
    for (const Cell& cell : cells) {
      if (height(cell.normal) > 0.5)
        bottom = std::min(bottom, height(along(cell.centre, cell.normal, cell.inset)));
    }
  }
  return std::max(height(fluid.min), height(fluid.max)) - bottom;
}

void declare_facts(const CaseDescription& description, Layout& layout, Variables& variables) {
  const int dims = variables.dims();
  double speed = 0;
  double density = 0;
  double sound_speed = 0;
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const Element& set = description.sets[k];
    if (!is_fluid(set)) continue;
    density = std::max(density, variables.positive(set, "density"));
    if (set.has("sound_speed")) sound_speed = std::max(sound_speed, variables.positive(set, "sound_speed"));
    if (!set.has("velocity")) continue;
    PointFormula velocity(set.at("velocity"), Type::vector(dims), variables);
    for (const Cell& cell : layout.cells[k]) {
      const Point u = velocity(cell.centre);
      if (!std::isfinite(u[0] + u[1] + u[2])) {
        throw CaseError(
            set.where, fmt::format("'velocity' gives no finite number at {}.", to_string(cell.centre, dims)));
      }
      layout.velocities.include({u, u});
      speed = std::max(speed, std::hypot(u[0], u[1], u[2]));
    }
  }
  Numbers vertical(dims);
  vertical.back() = 1;
  variables.declare_fact("case.vertical", vertical);
  variables.declare_fact("case.up", {layout.up.begin(), layout.up.begin() + dims});
  variables.declare_fact("case.fall_height", {fall_height(layout)});
  variables.declare_fact("case.speed", {speed});
  variables.declare_fact("case.density", {density});
  variables.declare_fact("case.sound_speed", {sound_speed});
}

}  // namespace

Layout lay_out(const CaseDescription& description, CalcServer& server) {
  Variables& variables = server.variables;
  SearchSpec& search = server.particles.search;
  const Location& model = description.singles.at("Model").where;
  search.dims = variables.dims();
  search.spacing =
      description.settings.has("spacing") ? variables.positive(description.settings, "spacing") : 1;
  search.support = variables.model_number("support", model);
  search.skin = variables.model_number("skin", model) * search.support;
  constexpr double widest_reach = 20;
  if (search.support <= 0 || search.skin < 0 ||
      search.support + search.skin > widest_reach * search.spacing) {
    throw CaseError(
        model,
        fmt::format(
            "the kernel's support is {:.3g} spacings and the skin {:.3g}. The support must be positive, the "
            "skin not negative, and both together at most {}.",
            search.support / search.spacing, search.skin / search.spacing, widest_reach));
  }
  const Resolution resolution{search.spacing,
                              static_cast<int>(std::ceil(search.support / search.spacing - 1e-6))};

  Layout layout{.up = upward(variables.initial(variables["g"]))};
  std::vector<Shapes> shapes;
  for (const Element& set : description.sets) {
    std::ranges::copy(shapes.emplace_back(read_shapes(set, resolution, variables)),
                      std::back_inserter(is_fluid(set) ? layout.fluids : layout.solids));
  }
  check_size(layout, resolution, server.device.info());
  fill(description, shapes, resolution, layout);

  ParticleStore& particles = server.particles;
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const Element& set = description.sets[k];
    const Family family = is_fluid(set) ? Family::fluids : Family::solids;
    const auto count = static_cast<std::uint32_t>(layout.cells[k].size());
    particles.sets.add({set.at("name").value, family, set.where, count});
    for (size_t later = static_cast<size_t>(family) + 1; later <= family_count; ++later)
      particles.starts.at[later] += count;
  }
  particles.capacity = particles.count();
  for (const char* name : {"N", "step.fluid_particles"})
    variables[name].value = server.value_of(variables[name]);
  declare_facts(description, layout, variables);
  return layout;
}

}  // namespace sphlume
