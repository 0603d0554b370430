#include "scene/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "scene/nodes.hpp"
#include "scene/shapes.hpp"

namespace sphlume {
namespace {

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

/// The sets of plain particles. They stand where their files say, whatever else is there.
/// Returns the cells of each set, which have no volume until the spacing is known.
std::vector<std::vector<Cell>> place_others(const CaseDescription& description, Layout& layout,
                                            CalcServer& server) {
  std::vector<std::vector<Cell>> others(description.sets.size());
  for (size_t k = 0; k < description.sets.size(); ++k) {
    if (fill_of(description.sets[k]) != Fill::file) continue;
    const std::vector<Point> points = read_particle_file(
        description.sets[k], layout.periods, server.variables, layout.given[k], server.device.ranks);
    layout.others.include(bounds_of_all(bounds_of(points), server.device.ranks));
    std::vector<Cell>& cells = others[k];
    for (size_t row = 0; row < points.size(); ++row)
      cells.push_back({.centre = points[row], .row = static_cast<double>(row)});
    layout.numbers[k].add(cells.size(), server.device.ranks);
  }
  return others;
}

/// That of a lattice of as many points in the same box, less any side that is thinner than that.
double mean_spacing(const Layout& layout) {
  double count = 0;
  for (const Numbering& set : layout.numbers) count += static_cast<double>(set.total());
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

/// In a family of their own, the fields of bodies take no memory in walls, and the sweeps over walls keep
/// what is constant there. But each sweep gets one more loop to compile, which only large walls are worth.
bool suits_bodies_apart(const CaseDescription& description, const Layout& layout) {
  constexpr std::uint64_t least_wall_particles = 20000;
  std::uint64_t of_walls = 0;
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const Element& set = description.sets[k];
    if (family_of(set) == Family::others) return false;
    if (family_of(set) == Family::solids && fill_of(set) != Fill::rigid)
      of_walls += layout.numbers[k].total();
  }
  return of_walls >= least_wall_particles;
}

/// The mean place of a set's particles.
Point centre_of(size_t set, const Layout& layout, const Ranks& ranks) {
  const double share = 1 / static_cast<double>(layout.numbers[set].total());
  const auto add = [share](Point& sum, const Cell& cell) { sum = along(sum, cell.centre, share); };
  Point centre{};
  for (const Point& sum : layout.cells[set].fold_blocks(Point{}, add)) centre = along(centre, sum, 1);
  for (double& coordinate : centre) coordinate = ranks.sum(coordinate);
  return centre;
}

Layout empty_layout(const CaseDescription& description, const Periods& periods) {
  return {.cells = std::vector<CellSequence>(description.sets.size()),
          .numbers = std::vector<Numbering>(description.sets.size()),
          .given = std::vector<GivenValues>(description.sets.size()),
          .periods = periods};
}

/// Fills in the server's sets and counts.
void count_particles(const CaseDescription& description, const Layout& layout, bool bodies_apart,
                     CalcServer& server) {
  Variables& variables = server.variables;
  ParticleStore& particles = server.particles;
  add_sets(description, particles.sets, bodies_apart);
  for (size_t k = 0; k < description.sets.size(); ++k) {
    const auto count = static_cast<std::uint32_t>(layout.cells[k].size());
    particles.sets.note_start(k, layout.numbers[k].total(), centre_of(k, layout, server.device.ranks));
    for (size_t later = static_cast<size_t>(particles.sets.all()[k].family) + 1; later <= family_count;
         ++later)
      particles.starts.at[later] += count;
  }
  particles.count_globally();
  particles.capacity = particles.count();
  particles.search.binning = description.settings.choice("binning", sort_algorithms);
  check_sort_length({particles.search.binning, description.settings.where}, particles.capacity);
  for (const char* name : {"N", "step.fluid_particles"})
    variables.set_fact(name, server.value_of(variables[name]));
}

}  // namespace

void Numbering::add(size_t count, const Ranks& ranks) {
  const std::vector<size_t> counts = ranks.all_gather(count);
  stretches_.emplace_back(own_, std::accumulate(counts.begin(), counts.begin() + ranks.rank(), total_));
  own_ += count;
  total_ = std::accumulate(counts.begin(), counts.end(), total_);
}

std::uint64_t Numbering::of(size_t cell) const {
  const auto [first, number] =
      *std::prev(std::ranges::upper_bound(stretches_, cell, {}, [](const auto& each) { return each.first; }));
  return number + (cell - first);
}

std::vector<size_t> Numbering::every(std::uint64_t stride) const {
  std::vector<size_t> cells;
  for (size_t k = 0; k < stretches_.size(); ++k) {
    const auto [first, number] = stretches_[k];
    const size_t end = k + 1 < stretches_.size() ? stretches_[k + 1].first : own_;
    for (size_t cell = first + (stride - number % stride) % stride; cell < end; cell += stride)
      cells.push_back(cell);
  }
  return cells;
}

void Layout::add_cells(size_t set, CellSequence more, const Ranks& ranks) {
  numbers[set].add(more.size(), ranks);
  cells[set].append(std::move(more));
}

std::vector<Cell> Layout::sample(size_t set, const Ranks& ranks) const {
  std::vector<Cell> own;
  for (const size_t k : numbers[set].every(numbers[set].total() / 997 + 1)) own.push_back(cells[set][k]);
  return ranks.join(own);
}

void read_time(const Element& time, double least_horizon, CalcServer& server) {
  if (time.has("end") == time.has("steps")) {
    throw CaseError(time.where,
                    R"(say when the run ends, with either <Time end="seconds"/> or <Time steps="count"/>.)");
  }
  if (time.has("steps")) {
    server.clock.last_step = server.variables.count(time, "steps", 1e15);
  } else {
    server.clock.end =
        server.variables.number(time.at("end")) == 0 ? 0 : server.variables.positive(time, "end");
  }
  const double stated = time.has("horizon") ? server.variables.number(time.at("horizon")) : server.clock.end;
  if (stated < 0) throw CaseError(time.where, "'horizon' is a time in seconds, and cannot be negative.");
  server.clock.horizon = std::max({stated, time.has("end") ? server.clock.end : 0, least_horizon});
}

Resolution read_resolution(const CaseDescription& description, const Periods& periods, CalcServer& server) {
  Variables& variables = server.variables;
  SearchSpec& search = server.particles.search;
  const Location& model = description.singles.at("Model").where;
  search.spacing = variables.initial(variables["spacing"]).front();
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
  return {search.spacing, static_cast<int>(std::ceil(search.support / search.spacing - 1e-6)), periods};
}

void add_sets(const CaseDescription& description, Sets& sets, bool bodies_apart) {
  for (const Element& element : description.sets) {
    ParticleSet set{element.at("name").value, family_of(element), element.where,
                    element.get("copy_of", "").value, component_of(element).has_nodes};
    if (bodies_apart && fill_of(element) == Fill::rigid) set.family = Family::others;
    sets.add(set);
  }
}

Layout lay_out(const CaseDescription& description, double least_horizon, std::optional<bool> bodies_apart,
               CalcServer& server) {
  Variables& variables = server.variables;
  Layout layout = empty_layout(description, read_periods(description, variables));
  std::vector<std::vector<Cell>> others = place_others(description, layout, server);
  if (!description.settings.has("spacing")) variables.set_fact("spacing", {mean_spacing(layout)});
  const Resolution resolution = read_resolution(description, layout.periods, server);
  for (size_t k = 0; k < others.size(); ++k) {
    for (Cell& cell : others[k]) cell.volume = std::pow(resolution.spacing, variables.dims());
    layout.cells[k] = CellSequence(std::move(others[k]));
  }
  read_time(description.singles.at("Time"), least_horizon, server);
  layout.up = upward(variables.initial(variables["g"]), layout.periods);
  fill_sets(description, resolution, layout, server);

  count_particles(description, layout, bodies_apart.value_or(suits_bodies_apart(description, layout)),
                  server);
  return layout;
}

Layout lay_out_nodes(const CaseDescription& description, size_t set, const Periods& periods,
                     CalcServer& server) {
  const Element& element = description.sets[set];
  const auto own = [&](const char* name) {
    return server.variables.number({name, element.where}, scope_of(element, set));
  };
  SearchSpec& search = server.particles.search;
  search.spacing = own("spacing");
  Layout layout = empty_layout(description, periods);
  Nodes nodes = fill_nodes(element, {search.spacing, 1, periods}, server.variables);
  layout.add_cells(set, std::move(nodes.cells), Ranks());
  server.variables.set_fact("case.has_plates", {0});
  server.variables.set_fact("case.has_cut_cells", {nodes.has_cut_cells ? 1.0 : 0.0});
  search.support = own("support");
  search.skin = 0;
  count_particles(description, layout, false, server);
  layout.cells[set].for_each(0, layout.cells[set].size(), [&](const Cell& node) {
    if (node.root > 0) server.particles.sets.note_held(set, node.inset > 0);
  });
  return layout;
}

Layout lay_out_finer(const CaseDescription& description, const Layout& base, const Resolution& resolution,
                     std::vector<Window> windows, CalcServer& server) {
  Layout layout = empty_layout(description, base.periods);
  layout.up = base.up;
  layout.base = &base;
  layout.windows = std::move(windows);
  fill_sets(description, resolution, layout, server);
  const Sets& coarser = server.coarser->particles.sets;
  count_particles(description, layout, coarser.solids() != coarser.mask_of(Family::solids), server);
  return layout;
}

}  // namespace sphlume
