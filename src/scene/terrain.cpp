#include "scene/terrain.hpp"

#include <fmt/format.h>

#include "io/checksum.hpp"
#include "scene/mesh_file.hpp"

namespace sphlume {
namespace {

std::optional<double> optional_number(const Element& element, const char* attribute, Variables& variables) {
  return element.has(attribute) ? std::optional(variables.number(element.at(attribute))) : std::nullopt;
}

Bounds read_window(const Element& element, Variables& variables) {
  Bounds window;
  std::ranges::copy(variables.evaluate(element.at("min"), Type::vector(2)), window.min.begin());
  std::ranges::copy(variables.evaluate(element.at("max"), Type::vector(2)), window.max.begin());
  check_bounds(window, element.where, 2);
  return window;
}

Numbers read_marks(const Text& list, Variables& variables) {
  Numbers marks;
  if (list.value == "none") return marks;
  for (const Text& mark : split_list(list)) marks.push_back(variables.number(mark));
  if (marks.empty())
    throw CaseError(list.where,
                    R"(give the values that stand for no height, as in no_data="-999", or "none".)");
  return marks;
}

/// Narrows the survey to the section.
void read_section(const Element& element, Survey& survey, Variables& variables) {
  if (element.has("line") ? element.has("plane") || element.has("min") : !element.has("plane")) {
    throw CaseError(
        element.where,
        R"(in 2D a <Terrain> needs its section: either a 'plane', as in plane="y=5000100", which 'min' )"
        R"(and 'max' may shorten, or a 'line' in the plan, as in line="0, 0; 80, 60".)");
  }
  if (element.has("line")) {
    survey.line = read_corners(element.at("line"), 2, variables);
    survey.window = bounds_of(survey.line);
    if (survey.line.empty() || survey.window.longest_side() == 0)
      throw CaseError(element.where,
                      R"(a 'line' needs two or more points that differ, as in line="0, 0; 80, 60".)");
    return;
  }
  const auto [axis, at] = read_section_plane(element, variables);
  if (axis == 2)
    throw CaseError(element.where, "a terrain's section is upright. Give a 'plane' of x or of y.");
  if (at < survey.window.min[axis] || at > survey.window.max[axis])
    throw CaseError(element.where, "the 'plane' must lie between 'min' and 'max'.");
  survey.window.min[axis] = survey.window.max[axis] = at;
}

Survey read_survey(const Element& element, Variables& variables) {
  Survey survey{.file = element.at("file"),
                .vertical_scale = optional_number(element, "vertical_scale", variables),
                .columns = element.find("columns"),
                .bridges_gaps = element.get("gaps", "").value == "interpolate"};
  if (element.has("scale")) survey.scale = variables.positive(element, "scale");
  if (survey.vertical_scale == 0)
    throw CaseError(element.where, "'vertical_scale' is the metres in a unit of height, and cannot be 0.");
  if (element.has("band")) survey.band = variables.count(element, "band", UINT16_MAX);
  if (survey.band == 0) throw CaseError(element.where, "bands count from 1.");
  if (!survey.bridges_gaps) survey.gap_height = optional_number(element, "gaps", variables);
  if (element.has("no_data")) survey.no_data = read_marks(element.at("no_data"), variables);
  if (element.has("min") || element.has("max")) survey.window = read_window(element, variables);
  if (variables.dims() == 2) {
    read_section(element, survey, variables);
  } else if (element.has("plane") || element.has("line")) {
    throw CaseError(element.where, "'plane' and 'line' take a section for a case in 2D. In 3D, remove them.");
  }
  return survey;
}

std::uint32_t checksum_of_grid(const HeightGrid& grid) {
  return checksum_of(std::as_bytes(std::span(grid.heights)),
                     checksum_of(std::as_bytes(std::span<const Point>(grid.footprint()))));
}

}  // namespace

Form read_terrain(const Element& element, const Resolution& resolution, const Element& parent,
                  Variables& variables, RasterChecksums& checksums) {
  if (parent.name != "Subtract" && fill_of(parent) != Fill::shell && !element.has("bottom")) {
    throw CaseError(
        element.where,
        fmt::format("in a <{}>, a terrain must end below. Give the height of its 'bottom'.", parent.name));
  }
  Survey survey = read_survey(element, variables);
  survey.height_slack = resolution.spacing / 2;
  const GroundEnds ends{.rim = optional_number(element, "rim", variables),
                        .bottom = optional_number(element, "bottom", variables),
                        .spacing = resolution.spacing,
                        .wall_layers = resolution.wall_layers};
  const std::shared_ptr<const Ground> ground = survey.read();
  if (survey.is_raster()) checksums[&element] = checksum_of_grid(dynamic_cast<const HeightGrid&>(*ground));
  return variables.dims() == 2 ? section_of_ground(*ground, survey, ends)
                               : form_of_ground(ground, survey, ends);
}

}  // namespace sphlume
