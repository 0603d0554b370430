#include "aquagpusph/tool_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fnmatch.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "aquagpusph/vocabulary.hpp"
#include "core/limits.hpp"
#include "core/mistakes.hpp"

namespace sphlume::aquagpusph {
namespace {

constexpr std::array placements{"at", "before", "before_prefix", "after", "after_prefix"};

/// Only * and ? are special.
std::vector<size_t> matches(const std::vector<Element>& tools, const std::string& pattern) {
  std::string glob;
  for (const char letter : pattern)
    glob += letter == '[' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
  std::vector<size_t> found;
  for (size_t k = 0; k < tools.size(); ++k) {
    if (fnmatch(glob.c_str(), tools[k].at("name").value.c_str(), 0) == 0) found.push_back(k);
  }
  return found;
}

/// The earliest of a list of exact names, or the latest.
std::vector<size_t> end_of_list(const std::vector<Element>& tools, const std::string& list,
                                const std::string& prefix, bool latest) {
  std::set<std::string> names;
  for (size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
    end = list.find(',', start);
    names.insert(prefix + list.substr(start, end - start));
  }
  std::vector<size_t> found;
  for (size_t k = 0; k < tools.size(); ++k) {
    if (names.contains(tools[k].at("name").value) && (latest || found.empty())) found = {k};
  }
  return found;
}

/// The indices before which copies go, rising.
std::vector<size_t> places_for(const std::vector<Element>& tools, const std::string& placement,
                               const std::string& target, const std::string& prefix) {
  if (placement == "at") {
    size_t index = 0;
    const bool is_number =
        std::from_chars(target.data(), target.data() + target.size(), index).ec == std::errc();
    return is_number && index <= tools.size() ? std::vector{index} : std::vector<size_t>();
  }
  const bool after = placement.starts_with("after");
  const std::string own = placement.ends_with("_prefix") ? prefix : "";
  std::vector<size_t> places = target.find(',') == std::string::npos ? matches(tools, own + target)
                                                                     : end_of_list(tools, target, own, after);
  for (size_t& place : places) place += after ? 1 : 0;
  return places;
}

/// What is left of the element once it is in the list.
void settle(Element& tool, bool is_insert, Paths& paths) {
  for (const char* name : {"action", "ifdef", "ifndef"}) tool.attributes.erase(name);
  // Only the first placement counts, and the others are warned of.
  const auto* placement = std::ranges::find_if(placements, [&](const char* name) { return tool.has(name); });
  if (is_insert && placement != placements.end()) tool.attributes.erase(*placement);
  const std::string type = tool.at("type").value;
  complete(tool, type, paths);
  if (type == "kernel" || type == "python")
    tool.attributes["path"].value = paths.require(tool.at("path")).string();
}

}  // namespace

void edit_tools(std::vector<Element>& tools, Element tool, const std::string& prefix, Paths& paths) {
  const std::string written = tool.choice(
      "action", {"add", "insert", "replace", "remove", "try_insert", "try_replace", "try_remove"});
  const bool may_miss = written.starts_with("try_");
  const std::string action = written.substr(may_miss ? 4 : 0);
  const std::string name = prefix + tool.at("name").value;
  tool.attributes["name"].value = name;

  std::string target = name;
  std::vector<size_t> places = action == "add" ? std::vector{tools.size()} : matches(tools, name);
  if (action == "insert") {
    const auto* placement =
        std::ranges::find_if(placements, [&](const char* each) { return tool.has(each); });
    if (placement == placements.end() && !may_miss)
      throw CaseError(tool.where, fmt::format("an insert needs one of: {}.", fmt::join(placements, ", ")));
    target = placement != placements.end() ? tool.at(*placement).value : "";
    places =
        placement != placements.end() ? places_for(tools, *placement, target, prefix) : std::vector<size_t>();
  }
  if (places.empty()) {
    if (may_miss)
      return paths.warn(tool.where,
                        fmt::format("there is no tool '{}', so this {} does nothing.", target, written));
    std::vector<std::string> names(tools.size());
    std::ranges::transform(tools, names.begin(), [](const Element& each) { return each.at("name").value; });
    throw CaseError(tool.where, tool.has("at") ? fmt::format("'at' must be from 0 to {} here.", tools.size())
                                               : fmt::format("there is no tool '{}' so far. {}", target,
                                                             suggest(target, names)));
  }
  // A tool with a mistake still goes in, for later ones to find.
  Mistakes mistakes;
  if (action != "remove") mistakes.attempt([&] { settle(tool, action == "insert", paths); });
  std::reverse(places.begin(), places.end());
  for (const size_t place : places) {
    auto at = tools.begin() + static_cast<std::ptrdiff_t>(place);
    if (action == "remove" || action == "replace") at = tools.erase(at);
    if (action != "remove") tools.insert(at, tool);
  }
  if (tools.size() > limits::tools)
    throw CaseError(tool.where, fmt::format("a case may have {} tools.", limits::tools));
  mistakes.raise();
}

}  // namespace sphlume::aquagpusph
