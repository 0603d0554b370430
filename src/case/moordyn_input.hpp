// The tables of MoorDyn's input file, of version 1 or 2.
#pragma once

#include <optional>

#include "case/xml.hpp"

namespace sphlume::moordyn {

using Words = std::vector<std::string>;

struct Row {
  Words cells;
  Location where;
};

/// A table, whose columns are known by the names that they have had in any version.
class Section {
 public:
  explicit Section(const char* title) : title_(title) {}

  std::vector<Row> rows;

  /// The header is the line before that of the units. What is above it, such as a count, is dropped.
  void add(const Row& row);
  [[nodiscard]] std::optional<size_t> column(const Words& names) const;
  [[nodiscard]] const std::string& word(const Row& row, const Words& names) const;
  [[nodiscard]] double number(const Row& row, const Words& names) const;
  /// By its first cell.
  [[nodiscard]] const Row& find(const std::string& key, const Location& wanted_at) const;

 private:
  std::string title_;
  Row header_;
};

struct Input {
  Section types{"LINE TYPES"}, bodies{"BODIES"}, points{"POINTS"}, lines{"LINES"}, options{"OPTIONS"};

  /// Null for one that is passed over.
  Section* section_titled(const std::string& line);
};

Input read_input(const Text& file);
std::optional<double> water_depth(const Input& input);

}  // namespace sphlume::moordyn
