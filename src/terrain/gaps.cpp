// The nodes of a grid that have no height.
#include <fmt/format.h>

#include "terrain/survey.hpp"
#include "terrain/tin.hpp"

namespace sphlume {
namespace {

/// Those whose own cells are in the part that is wanted.
std::vector<size_t> gaps_that_matter(const HeightGrid& grid, const Survey& survey) {
  std::vector<Footprint> wanted;
  if (survey.line.empty()) wanted.push_back(clipped(grid.footprint(), survey.window));
  for (size_t k = 1; k < survey.line.size(); ++k) wanted.push_back({survey.line[k - 1], survey.line[k]});
  for (Footprint& part : wanted) {
    for (Point& corner : part) corner = grid.layout.index_of(corner);
  }
  // A window may end on the side of a cell.
  constexpr Point half_cell{0.499, 0.499, 0};
  std::vector<size_t> gaps;
  for (size_t number = 0; number < grid.heights.size(); ++number) {
    if (!std::isnan(grid.heights[number])) continue;
    const Point index = grid.layout.index_of(grid.node(number));
    const Bounds cell{between(half_cell, index), along(index, half_cell, 1)};
    if (std::ranges::any_of(wanted, [&](const Footprint& part) { return !clipped(part, cell).empty(); }))
      gaps.push_back(number);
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

}  // namespace

void close_gaps(HeightGrid& grid, const Survey& survey) {
  std::vector<size_t> gaps = gaps_that_matter(grid, survey);
  if (gaps.empty()) return;
  if (survey.gap_height) {
    for (const size_t gap : gaps) grid.heights[gap] = *survey.gap_height;
    return;
  }
  if (survey.bridges_gaps) {
    const Tin bridges(nodes_round_gaps(grid), everywhere, survey.file.where);
    for (const size_t gap : gaps) grid.heights[gap] = bridges.height_at(grid.node(gap));
    std::erase_if(gaps, [&](size_t gap) { return !std::isnan(grid.heights[gap]); });
    if (gaps.empty()) return;
  }
  survey.refuse(fmt::format(
      R"(has no height (NoData) in {} cell{}, as at {}{}. Keep clear of such cells with 'min' and 'max', )"
      R"(or give them a height, as in gaps="100"{}.{})",
      gaps.size(), gaps.size() == 1 ? "" : "s", to_string(grid.node(gaps.front()), 2),
      survey.bridges_gaps ? ", at its edge, where there is nothing to interpolate between" : "",
      survey.bridges_gaps ? "" : R"(, or close holes with gaps="interpolate")", survey.note_on_marks()));
}

}  // namespace sphlume
