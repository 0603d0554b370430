#include "core/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace sphlume {
namespace {

/// Edits needed to turn one name into the other. Letter case is free, so `fluid` finds `Fluid`.
size_t edit_distance(const std::string& a, const std::string& b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t k = 1; k <= b.size(); ++k) {
      const bool same = std::tolower(letter) == std::tolower(static_cast<unsigned char>(b[k - 1]));
      const size_t best = std::min({row[k] + 1, row[k - 1] + 1, diagonal + (same ? 0 : 1)});
      diagonal = row[k];
      row[k] = best;
    }
  }
  return row.back();
}

}  // namespace

std::string to_string(const Location& where) {
  return where.line > 0 ? fmt::format("{}:{}", where.file, where.line) : where.file;
}

CaseError::CaseError(const Location& where, const std::string& message)
    : std::runtime_error(fmt::format("{}: {}{}", to_string(where),
                                     where.column > 0 ? fmt::format("column {}: ", where.column) : "",
                                     message)) {}

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

std::string suggest(const std::string& name, const std::vector<std::string>& valid) {
  if (valid.empty()) return "There is none to choose from here.";
  const auto nearest = std::ranges::min_element(
      valid, {}, [&](const std::string& candidate) { return edit_distance(name, candidate); });
  constexpr size_t longest_list = 12;
  if (edit_distance(name, *nearest) <= (name.size() + 1) / 2 || valid.size() > longest_list) {
    return fmt::format("Did you mean '{}'?", *nearest);
  }
  return fmt::format("Choose from: {}.", fmt::join(valid, ", "));
}

}  // namespace sphlume
