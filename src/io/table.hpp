// Tables of scalars over time: their columns, and the CSV files that they go into.
#pragma once

#include <fstream>

#include "server/scalar_formula.hpp"

namespace sphlume {

/// `t`, and then formulas of scalars that are evaluated on the host.
class Columns {
 public:
  Columns(const std::vector<Declaration>& declared, CalcServer& server);

  [[nodiscard]] bool empty() const { return formulas_.empty(); }
  [[nodiscard]] const Touched& reads() const { return reads_; }
  /// A vector has a column for each component: `load.x`, `load.y`.
  [[nodiscard]] const std::vector<std::string>& headers() const { return headers_; }
  [[nodiscard]] Numbers row(CalcServer& server) const;

 private:
  std::vector<ScalarFormula> formulas_;
  std::vector<std::string> headers_{"t"};
  Touched reads_;
};

/// The first line of a CSV file. Names stay text, whatever is in them.
std::string csv_header(const std::vector<std::string>& names);

/// Numbers are printed so that they read back exactly. Each row reaches the file whole, or not at all.
class CsvFile {
 public:
  /// The file is made with the first row.
  CsvFile(std::filesystem::path path, const std::vector<std::string>& headers)
      : path_(std::move(path)), header_(csv_header(headers)) {}
  void add(const Numbers& row);
  /// Loading drops the rows that came after the checkpoint, and refuses a file with other columns.
  void serialize(const State& state);

 private:
  std::filesystem::path path_;
  std::string header_;
  std::ofstream file_;
  std::uint64_t bytes_ = 0;
};

}  // namespace sphlume
