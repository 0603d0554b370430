// The nodes of a grid that have no height.
#include <fmt/format.h>

#include "terrain/survey.hpp"
#include "terrain/tin.hpp"

namespace sphlume {
namespace {

/// A window may end on the side of a cell, so a cell stops just short of that.
constexpr double nearly_half = 0.499;

/// The cell of a gap, in columns and rows. On this axis it takes in each side that has no ground beyond it.
Bounds cell_with_bare_sides(const HeightGrid& grid, size_t number, int axis, Bounds cell) {
  const Lattice nodes{.dims = 2, .cells = {grid.layout.columns, grid.layout.rows, 1}};
  const auto is_bare = [&](int sense) {
    Index beyond = nodes.index(number);
    beyond[axis] += sense;
    return !nodes.has(beyond) || std::isnan(grid.heights[nodes.number(beyond)]);
  };
  constexpr double over_side = 1 - 2 * nearly_half;
  if (is_bare(-1)) cell.min[axis] -= over_side;
  if (is_bare(1)) cell.max[axis] += over_side;
  return cell;
}

/// Those whose own cells are in the part that is wanted, or have a section along a side with no ground.
std::vector<size_t> gaps_that_matter(const HeightGrid& grid, const Survey& survey) {
  std::vector<Footprint> wanted;
  if (survey.line.empty()) wanted.push_back(clipped(grid.footprint(), survey.window));
  for (size_t k = 1; k < survey.line.size(); ++k) wanted.push_back({survey.line[k - 1], survey.line[k]});
  for (Footprint& part : wanted) {
    for (Point& corner : part) corner = grid.layout.index_of(corner);
  }
  const auto is_wanted = [&](const Bounds& cell) {
    return std::ranges::any_of(wanted, [&](const Footprint& part) { return !clipped(part, cell).empty(); });
  };
  const bool is_section = !survey.line.empty() || survey.window.side(0) == 0 || survey.window.side(1) == 0;
  constexpr Point half_cell{nearly_half, nearly_half, 0};
  std::vector<size_t> gaps;
  for (size_t number = 0; number < grid.heights.size(); ++number) {
    if (!std::isnan(grid.heights[number])) continue;
    const Point index = grid.layout.index_of(grid.node(number));
    const Bounds cell{between(half_cell, index), along(index, half_cell, 1)};
    const auto is_skirted = [&](int axis) {
      return is_wanted(cell_with_bare_sides(grid, number, axis, cell));
    };
    if (is_section ? is_skirted(0) || is_skirted(1) : is_wanted(cell)) gaps.push_back(number);
  }
  return gaps;
}

/// The nodes that have a height, and a gap beside them.
std::vector<Point> nodes_round_gaps(const HeightGrid& grid) {
  const Lattice nodes{.dims = 2, .cells = {grid.layout.columns, grid.layout.rows, 1}};
  const std::vector<Index> steps = nodes.steps(1);
  std::vector<Point> found;
  for (size_t number = 0; number < nodes.size(); ++number) {
    const Index index = nodes.index(number);
    const auto is_gap = [&](const Index& step) {
      return nodes.has(beside(index, step)) && std::isnan(grid.heights[nodes.number(beside(index, step))]);
    };
    if (!std::isnan(grid.heights[number]) && std::ranges::any_of(steps, is_gap))
      found.push_back(grid.node(number));
  }
  return found;
}

/// Leaves in `gaps` those of the grid that no triangle between the nodes of `source` spans.
void bridge_from(const HeightGrid& source, HeightGrid& grid, std::vector<size_t>& gaps,
                 const Survey& survey) {
  const Tin bridges(nodes_round_gaps(source), everywhere, survey.file.where);
  for (const size_t gap : gaps) grid.heights[gap] = bridges.height_at(grid.node(gap));
  std::erase_if(gaps, [&](size_t gap) { return !std::isnan(grid.heights[gap]); });
}

/// The window and a margin round it, in which whatever may be a mark is a gap. Null if that is no grid.
std::shared_ptr<HeightGrid> read_wider(Survey survey, double margin) {
  survey.window = {along(survey.window.min, {1, 1, 0}, -margin), along(survey.window.max, {1, 1, 0}, margin)};
  const Reading reading = survey.is_raster() ? read_raster(survey) : read_points(survey);
  auto grid = std::dynamic_pointer_cast<HeightGrid>(reading.ground);
  if (!grid) return grid;
  for (const Stray& stray : strays_of(reading, survey)) {
    if (survey.no_data && !stray.is_surely_mark) continue;
    const auto is_stray = [&](double height) {
      return is_same_number(reading.coding.number_of(height), stray.number);
    };
    std::ranges::replace_if(grid->heights, is_stray, NAN);
  }
  return grid;
}

/// The cells round a hole may be outside the window, so ever more of the file is read while gaps are left.
void bridge(HeightGrid& grid, std::vector<size_t>& gaps, const Survey& survey) {
  // The next reading may have 9 times as many.
  constexpr size_t most_cells_to_widen = 20'000'000;
  bridge_from(grid, grid, gaps, survey);
  double margin = std::max(norm(grid.layout.column_step), norm(grid.layout.row_step));
  size_t cells = grid.heights.size();
  while (!gaps.empty() && cells <= most_cells_to_widen) {
    margin *= 2;
    const std::shared_ptr<HeightGrid> wider = read_wider(survey, margin);
    if (!wider || wider->heights.size() == cells) return;
    cells = wider->heights.size();
    bridge_from(*wider, grid, gaps, survey);
  }
}

}  // namespace

void close_gaps(HeightGrid& grid, const Survey& survey) {
  std::vector<size_t> gaps = gaps_that_matter(grid, survey);
  if (gaps.empty()) return;
  if (survey.gap_height) {
    for (const size_t gap : gaps) grid.heights[gap] = *survey.gap_height;
    return;
  }
  if (survey.bridges_gaps) bridge(grid, gaps, survey);
  if (gaps.empty()) return;
  survey.refuse(fmt::format(
      R"(has no height (NoData) in {} cell{}, as at {}{}. Keep clear of such cells with 'min' and 'max', )"
      R"(or give them a height, as in gaps="100"{}.{})",
      gaps.size(), gaps.size() == 1 ? "" : "s", to_string(grid.node(gaps.front()), 2),
      survey.bridges_gaps ? ", at its edge, where there is nothing to interpolate between" : "",
      survey.bridges_gaps ? "" : R"(, or close holes with gaps="interpolate")", survey.note_on_marks()));
}

}  // namespace sphlume
