#include "core/error.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>

#include "core/limits.hpp"

namespace sphlume {
namespace {

/// Insertions, deletions, changes and swaps of neighbouring letters that turn one name into the other (the
/// Damerau-Levenshtein distance). Letter case is free, so `fluid` finds `Fluid`.
size_t edit_distance(const std::string& one, const std::string& other) {
  constexpr size_t longest_compared = 64;
  const std::string a = lower_case(one.substr(0, longest_compared));
  const std::string b = lower_case(other.substr(0, longest_compared));
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<size_t> above = row;
  std::vector<size_t> two_above = row;
  for (size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (size_t k = 1; k <= b.size(); ++k) {
      row[k] = std::min({above[k] + 1, row[k - 1] + 1, above[k - 1] + (a[i - 1] == b[k - 1] ? 0 : 1)});
      if (i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1])
        row[k] = std::min(row[k], two_above[k - 2] + 1);
    }
  }
  return row.back();
}

/// Short names are all a letter or two apart, so the edits that count as a slip grow with the length.
size_t most_edits(const std::string& a, const std::string& b) {
  const size_t length = std::max(a.size(), b.size());
  const size_t shorter = std::min(a.size(), b.size());
  return shorter < 2 || length < 3 ? 0 : length < 5 || shorter < 4 ? 1 : 2;
}

/// ": in 'max', column 3", or as much of that as is known and the message does not say.
std::string place_in_line(const Location& where, const std::string& message) {
  std::vector<std::string> parts;
  const std::string quoted = "'" + where.attribute + "'";
  if (!where.attribute.empty() && !message.starts_with(quoted)) parts.push_back("in " + quoted);
  if (where.column > 0) parts.push_back(fmt::format("column {}", where.column));
  return parts.empty() ? "" : fmt::format(": {}", fmt::join(parts, ", "));
}

std::string list_of(const std::vector<Text>& mistakes) {
  std::string text;
  for (size_t k = 0; k < std::min(mistakes.size(), limits::mistakes_shown); ++k)
    text += (k == 0 ? "" : "\n") + mistakes[k].value;
  return mistakes.size() > limits::mistakes_shown ? text + "\nThere are more mistakes than these." : text;
}

}  // namespace

std::string to_string(const Location& where) {
  return where.line > 0 ? fmt::format("{}:{}", where.file, where.line) : where.file;
}

CaseError::CaseError(const Location& where, const std::string& message)
    : std::runtime_error(fmt::format("{}{}: {}", to_string(where), place_in_line(where, message), message)),
      parts{{what(), where}} {}

CaseError::CaseError(std::vector<Text> mistakes)
    : std::runtime_error(list_of(mistakes)), parts(std::move(mistakes)) {}

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

void replace_all(std::string& text, const std::string& pattern, const std::string& replacement) {
  for (size_t at = text.find(pattern); at != std::string::npos;
       at = text.find(pattern, at + replacement.size()))
    text.replace(at, pattern.size(), replacement);
}

std::optional<std::string> what_was_meant(const std::string& name, const std::vector<std::string>& valid) {
  std::optional<std::string> nearest;
  size_t least = SIZE_MAX;
  for (const std::string& each : valid) {
    // A name without its prefix, as `c0` for `model.c0`, counts as one edit, and so does one typed twice.
    const bool lacks_prefix = name.size() > 1 && each.ends_with("." + name);
    const bool is_doubled = name == each + each;
    const size_t edits = lacks_prefix || is_doubled ? 1 : edit_distance(name, each);
    if (edits >= least || (!lacks_prefix && !is_doubled && edits > most_edits(name, each))) continue;
    least = edits;
    nearest = each;
  }
  return nearest;
}

std::string suggest(const std::string& name, const std::vector<std::string>& valid) {
  if (valid.empty()) return "There is none to choose from here.";
  if (const auto meant = what_was_meant(name, valid)) return fmt::format("Did you mean '{}'?", *meant);
  constexpr size_t longest_list = 30;
  return valid.size() > longest_list ? "No name here is like it. Check the spelling, or declare it."
                                     : fmt::format("Choose from: {}.", fmt::join(valid, ", "));
}

}  // namespace sphlume
