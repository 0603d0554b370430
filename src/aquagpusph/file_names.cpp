#include "aquagpusph/file_names.hpp"

#include <fmt/format.h>

#include <filesystem>

namespace sphlume::aquagpusph {
namespace {

std::string replaced(std::string text, const std::string& mark, const std::string& with) {
  for (size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += with.size())
    text.replace(at, mark.size(), with);
  return text;
}

}  // namespace

std::string name_for(int rank, const std::string& pattern) {
  return replaced(replaced(pattern, "{mpi_rank}", std::to_string(rank)), "{version}", "5.0.4");
}

CountedName::CountedName(const std::string& pattern, int digits)
    : pattern_(replaced(pattern, "%d", "{index}")), digits_(digits) {}

bool CountedName::has_counter() const { return pattern_.find("{index}") != std::string::npos; }

std::string CountedName::next() {
  while (true) {
    std::string name = replaced(pattern_, "{index}", fmt::format("{:0{}}", index_++, digits_));
    if (std::error_code absent; !has_counter() || !std::filesystem::exists(name, absent)) return name;
  }
}

}  // namespace sphlume::aquagpusph
