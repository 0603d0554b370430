// A file of heights, and what a case asks of it.
#pragma once

#include <memory>

#include "core/error.hpp"
#include "terrain/gdal_module.hpp"
#include "terrain/height_grid.hpp"
#include "terrain/marks.hpp"

namespace sphlume {

/// What each unit of a file is in metres.
struct SurveyScales {
  double plan = 1, height = 1;
};

/// Lengths are in metres, once the file is scaled.
struct Survey {
  Text file;
  std::optional<double> scale, vertical_scale;
  std::optional<int> band;
  std::optional<Text> columns;
  /// The part of the plan that is wanted, which may have no width.
  Bounds window = everywhere;
  /// The corners of a section, if only that is wanted.
  std::vector<Point> line;
  /// The numbers that the case declares as standing for no height. If it declares that none do, it is empty.
  std::optional<Numbers> no_data;
  /// Those that have been found to.
  Numbers found_marks;
  /// What becomes of places with no height. With neither of these, they are refused.
  bool bridges_gaps = false;
  std::optional<double> gap_height;
  /// Points at one place whose heights differ by no more than this are one.
  double height_slack = 0;

  /// By its name. Refuses one that no format has.
  [[nodiscard]] bool is_text() const;
  /// Text is told from points by its first words.
  [[nodiscard]] bool is_raster() const;
  /// It has at least a part of the window.
  [[nodiscard]] std::shared_ptr<const Ground> read() const;

  /// Whether a number in the file stands for no height. `is_packed`: it is an integer that is to be scaled.
  [[nodiscard]] bool is_gap(double number, bool is_packed = false) const;
  /// A sentence for a refusal of gaps, on the numbers that were taken for them. It may be empty.
  [[nodiscard]] std::string note_on_marks() const;

  /// Throws the file's name, followed by these words.
  [[noreturn]] void refuse(const std::string& what_it_does) const;
  [[noreturn]] void refuse_degrees(const std::string& evidence) const;
  [[noreturn]] void refuse_window(const Bounds& extent) const;
  /// Refuses units other than metres, unless the case gives a scale for them.
  [[nodiscard]] SurveyScales scales_for(const LengthUnit& plan, const LengthUnit& height) const;
  /// Refuses one that is no unit of length.
  [[nodiscard]] LengthUnit unit_named(const std::string& name) const;
};

/// The ground as a file has it. If that is a grid, its gaps are still open.
struct Reading {
  std::shared_ptr<Ground> ground;
  HeightCoding coding;
};

/// The cells that the window needs.
Reading read_raster(const Survey& survey);
/// Refuses an ESRI ASCII grid that has anything but one number for each cell. GDAL would read a word as 0.
void check_ascii_grid(const Text& file);
Reading read_points(const Survey& survey);
/// None if the case declares that there are no marks.
std::vector<Stray> strays_of(const Reading& reading, const Survey& survey);
/// Fills or refuses those in the part that is wanted.
void close_gaps(HeightGrid& grid, const Survey& survey);

}  // namespace sphlume
