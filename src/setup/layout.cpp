#include "setup/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "setup/shapes.hpp"

namespace sphlume {
namespace {

Family family_of(const Element& set) {
  return set.name == "Fluid" ? Family::fluids : set.name == "Wall" ? Family::solids : Family::others;
}

Point upward(Numbers gravity, const Periods& periods) {
  for (int k = 0; k < std::ssize(gravity); ++k) gravity[k] = periods.along(k) ? 0 : gravity[k];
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
  Surroundings fluid{.taken = layout.solids,
                     .fluids = layout.fluids,
                     .solids = layout.solids,
                     .up = layout.up,
                     .periods = layout.periods};
  Surroundings solid{.solids = layout.solids, .periods = layout.periods};
  for (size_t k = 0; k < shapes.size(); ++k) {
    const bool wet = family_of(description.sets[k]) == Family::fluids;
    std::vector<Cell>& all = layout.cells[k];
    for (const Shape& shape : shapes[k]) {
      std::vector<Cell> cells =
          wet ? fill_fluid(shape, fluid) : fill_solid(shape, shapes[k], solid, resolution.wall_layers);
      if (cells.empty() && (wet || shape.candidate_cells() == 0)) {
        throw CaseError(
            shape.where,
            fmt::format("this shape of '{}' yields no particle. It is thinner than half the spacing of {}, "
                        "solids and other shapes take all of it, or it is outside the period.",
                        description.sets[k].at("name").value, resolution.spacing));
      }
      all.empty() ? all.swap(cells) : static_cast<void>(all.insert(all.end(), cells.begin(), cells.end()));
      (wet ? fluid : solid).taken.push_back(shape);
    }
  }
}

/// The sets that are neither fluid nor wall. They stand where their files say, whatever else is there.
void place_others(const CaseDescription& description, Layout& layout, Variables& variables) {
  for (size_t k = 0; k < description.sets.size(); ++k) {
    if (family_of(description.sets[k]) != Family::others) continue;
    const std::vector<Point> points =
        read_particle_file(description.sets[k], layout.periods, variables, layout.given[k]);
    layout.others.include(bounds_of(points));
    for (const Point& point : points)
      layout.cells[k].push_back({.centre = point, .row = static_cast<double>(layout.cells[k].size())});
  }
}

/// That of a lattice of as many points in the same box, less any side that is thinner than that.
double mean_spacing(const Layout& layout) {
  double count = 0;
  for (const std::vector<Cell>& cells : layout.cells) count += static_cast<double>(cells.size());
  if (count == 0 || layout.others.longest_side() == 0) return 1;
  double spacing = 0;
  Point sides{layout.others.side(0), layout.others.side(1), layout.others.side(2)};
  std::ranges::sort(sides, std::greater());
  double volume = 1;
  for (int axis = 0; axis < 3; ++axis) {
    volume *= sides[axis];
    spacing = std::max(spacing, std::pow(volume / count, 1.0 / (axis + 1)));
  }
  return spacing;
}

}  // namespace

Layout lay_out(const CaseDescription& description, CalcServer& server) {
  Variables& variables = server.variables;
  SearchSpec& search = server.particles.search;
  const Location& model = description.singles.at("Model").where;
  search.dims = variables.dims();
  Layout layout{.cells = std::vector<std::vector<Cell>>(description.sets.size()),
                .given = std::vector<GivenValues>(description.sets.size()),
                .periods = read_periods(description, variables)};
  place_others(description, layout, variables);
  search.spacing = description.settings.has("spacing") ? variables.positive(description.settings, "spacing")
                                                       : mean_spacing(layout);
  variables["spacing"].value = {search.spacing};
  for (std::vector<Cell>& cells : layout.cells) {
    for (Cell& cell : cells) cell.volume = std::pow(search.spacing, search.dims);
  }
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
  const Resolution resolution{
      search.spacing, static_cast<int>(std::ceil(search.support / search.spacing - 1e-6)), layout.periods};

  layout.up = upward(variables.initial(variables["g"]), layout.periods);
  std::vector<Shapes> shapes(description.sets.size());
  for (size_t k = 0; k < shapes.size(); ++k) {
    const Family family = family_of(description.sets[k]);
    if (family == Family::others) continue;
    shapes[k] = read_shapes(description.sets[k], resolution, variables, layout.given[k]);
    std::ranges::copy(shapes[k],
                      std::back_inserter(family == Family::fluids ? layout.fluids : layout.solids));
  }
  check_size(layout, resolution, server.device.info());
  fill(description, shapes, resolution, layout);

  ParticleStore& particles = server.particles;
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const Element& set = description.sets[k];
    const Family family = family_of(set);
    const auto count = static_cast<std::uint32_t>(layout.cells[k].size());
    particles.sets.add({set.at("name").value, family, set.where, count});
    for (size_t later = static_cast<size_t>(family) + 1; later <= family_count; ++later)
      particles.starts.at[later] += count;
  }
  particles.capacity = particles.count();
  search.binning = description.settings.choice("binning", sort_algorithms);
  check_sort_length({search.binning, description.settings.where}, particles.capacity);
  for (const char* name : {"N", "step.fluid_particles"})
    variables[name].value = server.value_of(variables[name]);

  return layout;
}

}  // namespace sphlume
