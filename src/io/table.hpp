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

/// Numbers are printed so that they read back exactly. Each row reaches the file whole.
class CsvFile {
 public:
  CsvFile(const std::filesystem::path& path, const std::vector<std::string>& headers);
  void add(const Numbers& row);

 private:
  void put(const std::string& line);

  std::filesystem::path path_;
  std::ofstream file_;
};

}  // namespace sphlume
