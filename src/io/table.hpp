// The CSV files that tables of scalars go into.
#pragma once

#include <fstream>

#include "io/columns.hpp"

namespace sphlume {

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
