#include "terrain/survey.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "core/files.hpp"
#include "geometry/shape.hpp"

namespace sphlume {
namespace {

/// For a file that does not state its units. A degree is some 100 km, so such ground is far too steep.
void refuse_if_in_degrees(const Ground& ground, const Survey& survey) {
  constexpr double steepest = 10;
  const Bounds plan = bounds_of(ground.footprint());
  if (survey.scale || plan.min[0] < -180 || plan.max[0] > 360 || plan.min[1] < -90 || plan.max[1] > 90)
    return;
  Bounds box = Bounds::none();
  ground.for_each_facet([&](const Footprint& facet) { box.include(bounds_of(facet)); });
  if (box.side(2) <= steepest * std::max(box.side(0), box.side(1))) return;
  survey.refuse_degrees(fmt::format(
      R"(it measures {:.3g} by {:.3g} round {}, and rises by {:.3g} (if those are metres, add scale="1"))",
      box.side(0), box.side(1), to_string(box.min, 2), box.side(2)));
}

[[noreturn]] void refuse_stray(const Stray& stray, const Survey& survey) {
  if (stray.is_blend) {
    survey.refuse(fmt::format(
        R"(has the value {:.7g} at {}, beside {:.7g}. Such a step comes of resampling marks of missing )"
        R"(heights. Declare them as NoData in the source, and resample it again. If it is real, add )"
        R"(no_data="none".)",
        stray.number, to_string(stray.place, 2), stray.beside));
  }
  survey.refuse(fmt::format(
      R"(has the value {0:.7g} at {1}, {2}. If it stands for a missing height, add no_data="{0:.7g}". )"
      R"(If it is a real one, add no_data="none".)",
      stray.number, to_string(stray.place, 2),
      std::isnan(stray.beside) ? "and all round that"
                               : fmt::format("which does not fit the {:.7g} beside it", stray.beside)));
}

/// The height that a metre of the site has in the case. A scale under 1 that is no unit is that of a model.
double site_metre(const Survey& survey) {
  const double scale = std::abs(survey.vertical_scale.value_or(survey.scale.value_or(1)));
  constexpr std::array units{0.001, 0.01, 0.3048};
  const auto is_scale = [&](double unit) { return std::abs(scale / unit - 1) < 1e-3; };
  return std::ranges::any_of(units, is_scale) ? 1 : std::min(scale, 1.0);
}

}  // namespace

std::vector<Stray> strays_of(const Reading& reading, const Survey& survey) {
  if (survey.no_data && survey.no_data->empty()) return {};
  return find_strays(*reading.ground, reading.coding, survey.gap_height, site_metre(survey));
}

bool Survey::is_text() const {
  static const std::set<std::string> binary{".tif", ".tiff", ".adf", ".flt", ".bil"};
  static const std::set<std::string> text{".asc", ".xyz", ".csv", ".tsv", ".txt", ".dat", ".pts"};
  const std::string ending = lower_case(existing_path(file).extension().string());
  if (binary.contains(ending) || text.contains(ending)) return text.contains(ending);
  refuse(
      "is not named as a terrain. Export it as a GeoTIFF (.tif), an ESRI grid (.asc, .flt, .bil or hdr.adf), "
      "or points (.xyz, .csv or .txt).");
}

bool Survey::is_raster() const {
  if (!is_text()) return true;
  std::string start(1024, ' ');
  open_file(path_beside(file), file.where)->read(start.data(), std::ssize(start));
  start = lower_case(start);
  return start.find("ncols") != std::string::npos || start.find("nrows") != std::string::npos;
}

std::shared_ptr<const Ground> Survey::read() const {
  if (columns && is_raster()) refuse("is a raster, and has no columns to name. Remove 'columns'.");
  if (band && !is_raster()) refuse("holds points, and has no bands. Remove 'band'.");
  Reading reading = is_raster() ? read_raster(*this) : read_points(*this);
  const std::vector<Stray> strays = strays_of(reading, *this);
  Survey wiser = *this;
  for (const Stray& stray : strays) {
    if (stray.is_surely_mark && !is_gap(stray.number, true)) wiser.found_marks.push_back(stray.number);
  }
  if (wiser.found_marks != found_marks) {
    reading = {};
    return wiser.read();
  }
  if (!strays.empty() && !no_data) refuse_stray(strays.front(), *this);
  if (auto* const grid = dynamic_cast<HeightGrid*>(reading.ground.get())) close_gaps(*grid, *this);
  refuse_if_in_degrees(*reading.ground, *this);
  return reading.ground;
}

bool Survey::is_gap(double number, bool is_packed) const {
  const auto is_among = [&](const Numbers& marks) {
    return std::ranges::any_of(marks, [&](double mark) { return is_same_number(number, mark); });
  };
  if (!(std::abs(number) < largest_height) || is_among(found_marks)) return true;
  if (no_data && (no_data->empty() || is_among(*no_data))) return !no_data->empty();
  // Packed integers use their whole range.
  constexpr std::array customary{-9999.0, -99999.0, -32767.0, -32768.0};
  return !is_packed && std::ranges::count(customary, number) > 0;
}

std::string Survey::note_on_marks() const {
  if (no_data && found_marks.empty()) return "";
  return fmt::format(R"( A value such as {:.7g} counts as no height, unless there is no_data="none".)",
                     found_marks.empty() ? -9999 : found_marks.front());
}

void Survey::refuse(const std::string& what_it_does) const {
  throw CaseError(file.where, fmt::format("'{}' {}", file.value, what_it_does));
}

void Survey::refuse_degrees(const std::string& evidence) const {
  refuse(fmt::format(
      "is in degrees of longitude and latitude: {}. Project it to metres, such as those of its UTM zone, "
      "in a GIS or with gdalwarp -t_srs.",
      evidence));
}

void Survey::refuse_window(const Bounds& extent) const {
  refuse(fmt::format(
      "has no ground where it is asked for. It reaches from {} to {}. Give 'min', 'max', 'plane' and 'line' "
      "in those coordinates, which are after 'scale' and before 'rotate' and 'translate'.",
      to_string(extent.min, 2), to_string(extent.max, 2)));
}

SurveyScales Survey::scales_for(const LengthUnit& plan, const LengthUnit& height) const {
  // The international foot and the US survey foot differ by 2e-6, which is nothing to a height.
  const bool heights_differ = !height.name.empty() && std::abs(height.metres / plan.metres - 1) > 1e-5;
  const bool lacks_plan = plan.metres != 1 && !scale;
  const bool lacks_height = heights_differ && !vertical_scale;
  if (lacks_plan) {
    refuse(fmt::format(R"(has the unit '{}', and a case is in metres. Add scale="{:.12g}"{}.)", plan.name,
                       plan.metres,
                       lacks_height          ? fmt::format(R"( vertical_scale="{:.12g}")", height.metres)
                       : height.name.empty() ? R"(, and vertical_scale="1" if its heights are in metres)"
                                             : ""));
  }
  if (lacks_height) {
    refuse(fmt::format(R"(has heights in the unit '{}', unlike its x and y. Add vertical_scale="{:.12g}".)",
                       height.name, height.metres * scale.value_or(1) / plan.metres));
  }
  return {scale.value_or(1), vertical_scale.value_or(scale.value_or(1))};
}

LengthUnit Survey::unit_named(const std::string& name) const {
  constexpr double foot = 0.3048;
  constexpr double survey_foot = 1200.0 / 3937;
  static const std::map<std::string, double> units{{"", 1},
                                                   {"m", 1},
                                                   {"metre", 1},
                                                   {"metres", 1},
                                                   {"meter", 1},
                                                   {"meters", 1},
                                                   {"masl", 1},
                                                   {"cm", 0.01},
                                                   {"mm", 0.001},
                                                   {"km", 1000},
                                                   {"ft", foot},
                                                   {"foot", foot},
                                                   {"feet", foot},
                                                   {"ftus", survey_foot},
                                                   {"us-ft", survey_foot},
                                                   {"usft", survey_foot},
                                                   {"us survey foot", survey_foot},
                                                   {"foot_us", survey_foot}};
  const std::string words = lower_case(name);
  // A datum may follow, as in "m AOD".
  for (const std::string& unit : {words, words.substr(0, words.find(' '))}) {
    if (units.contains(unit)) return {name, units.at(unit)};
  }
  if (words.starts_with("deg") || words == "°") refuse_degrees(fmt::format("it has the unit '{}'", name));
  if (scale) return {};
  refuse(fmt::format(
      R"(has the unit '{}', which is not known as a length. Give its 'scale', which is 1 for metres.)",
      name));
}

}  // namespace sphlume
