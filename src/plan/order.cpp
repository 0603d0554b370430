#include "plan/order.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sphlume {
namespace {

struct Entry {
  Declaration declaration;
  std::string name;
  std::vector<size_t> before, after;
  bool placed = false;
};

void flatten(size_t index, std::vector<Entry>& entries, std::vector<Declaration>& order) {
  for (const size_t earlier : entries[index].before) flatten(earlier, entries, order);
  order.push_back(entries[index].declaration);
  entries[index].placed = true;
  for (const size_t later : entries[index].after) flatten(later, entries, order);
}

Entry& find_place(const Text& place, const Scope& scope, std::vector<Entry>& entries) {
  for (const std::string& name : scope.candidates(place.value)) {
    if (const auto found = std::ranges::find(entries, name, &Entry::name); found != entries.end())
      return *found;
  }
  std::vector<std::string> valid(entries.size());
  std::ranges::transform(entries, valid.begin(), &Entry::name);
  throw CaseError(place.where, fmt::format("there is no tool or anchor '{}'. {}", place.value,
                                           suggest(place.value, valid)));
}

std::vector<Entry> name_entries(const std::vector<Declaration>& declared) {
  std::vector<Entry> entries;
  for (const char* name : {"begin", "end"})
    entries.push_back({{{.name = "Anchor", .attributes = {{"name", {name, {}}}}}, {}}, name});
  for (const Declaration& declaration : declared) {
    const Element& element = declaration.element;
    const std::string& own = element.at("name").value;
    const std::string name =
        element.name == "Anchor" && own == "rates" ? own : declaration.scope.qualify(own);
    if (std::ranges::find(entries, name, &Entry::name) != entries.end()) {
      throw CaseError(element.where,
                      fmt::format("there is already a tool or anchor '{}'. Choose another name.", name));
    }
    entries.push_back({declaration, name});
    entries.back().declaration.element.attributes["name"].value = element.name == "Anchor" ? name : own;
  }
  return entries;
}

}  // namespace

std::vector<Declaration> order_tools(const std::vector<Declaration>& declared, Mistakes& mistakes) {
  std::vector<Entry> entries = name_entries(declared);
  std::vector<size_t> backbone{0};
  for (size_t k = 2; k < entries.size(); ++k) {
    const Element& element = entries[k].declaration.element;
    const Scope& scope = entries[k].declaration.scope;
    const bool is_placed = mistakes.attempt([&] {
      if (element.has("before") && element.has("after"))
        throw CaseError(element.where, "give a tool 'before' or 'after', not both.");
      if (element.has("before")) {
        find_place(element.at("before"), scope, entries).before.push_back(k);
      } else if (element.has("after") || !scope.is_models) {
        find_place(element.get("after", "end"), element.has("after") ? scope : Scope(), entries)
            .after.push_back(k);
      } else {
        backbone.push_back(k);
      }
    });
    if (!is_placed) entries.front().after.push_back(k);
  }
  backbone.push_back(1);

  std::vector<Declaration> order;
  for (const size_t index : backbone) flatten(index, entries, order);
  for (const Entry& entry : entries) {
    if (entry.placed) continue;
    throw CaseError(entry.declaration.element.where,
                    fmt::format("'{}' has no place, as 'before' and 'after' go round in a circle. Tie one "
                                "tool to begin, rates or end.",
                                entry.name));
  }
  return order;
}

}  // namespace sphlume
