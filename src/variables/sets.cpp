#include "variables/sets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include "case/xml.hpp"

namespace sphlume {

std::optional<SetMask> Sets::find(const std::string& name) const {
  if (name == "fluids") return mask_of(Family::fluids);
  if (name == "solids") return solids_;
  if (name == "all") return mask_of_all();
  const auto found = named_.find(name);
  return found == named_.end() ? std::nullopt : std::optional(found->second);
}

void Sets::add(const ParticleSet& set) {
  constexpr size_t longest_name = 100;
  if (set.name.empty() || set.name.size() > longest_name ||
      set.name.find_first_of("/\\,\t\r\n") != std::string::npos) {
    throw CaseError(set.where,
                    fmt::format("'{}' cannot name a set. The name goes into file names and lists, so it must "
                                "be 1 to {} bytes long, with no slash or comma.",
                                set.name, longest_name));
  }
  const bool starts_group = !set.group.empty() && (sets_.empty() || sets_.back().group != set.group);
  for (const std::string& name : {set.name, starts_group ? set.group : set.name}) {
    if (find(name))
      throw CaseError(set.where,
                      fmt::format("'{}' already names a set or a group of them. Choose another name.", name));
  }
  if (sets_.size() == max_sets) {
    throw CaseError(set.where, fmt::format("a case may have {} sets. Put several shapes in one.", max_sets));
  }
  named_[set.name] = SetMask::of(sets_.size());
  if (!set.group.empty()) named_[set.group] |= SetMask::of(sets_.size());
  of_families_[static_cast<size_t>(set.family)] |= SetMask::of(sets_.size());
  if (set.kind == Family::solids) solids_ |= SetMask::of(sets_.size());
  sets_.push_back(set);
}

SetMask Sets::mask_of_all() const {
  SetMask all;
  for (const SetMask& family : of_families_) all |= family;
  return all;
}

SetMask Sets::parse(const Text& list) const {
  if (const auto whole = find(list.value)) return *whole;
  const auto valid = [&] {
    std::vector<std::string> names{"fluids", "solids", "all"};
    for (const ParticleSet& set : sets_) names.push_back(set.name);
    return names;
  };
  const std::vector<Text> items = split_list(list);
  if (items.empty())
    throw CaseError(list.where,
                    fmt::format("the list of sets is empty. Choose from: {}.", fmt::join(valid(), ", ")));
  SetMask mask;
  for (const Text& item : items) {
    const auto found = find(item.value);
    if (!found)
      throw CaseError(item.where,
                      fmt::format("unknown set '{}'. {}", item.value, suggest(item.value, valid())));
    mask |= *found;
  }
  return mask;
}

std::string Sets::describe(const SetMask& mask) const {
  constexpr size_t most_named = 20;
  std::vector<std::string> names;
  for (size_t k = 0; k < sets_.size(); ++k) {
    if (mask.contains(k)) names.push_back(sets_[k].name);
  }
  if (names.size() > most_named)
    return fmt::format("{} and {} more", fmt::join(std::span(names).first(most_named), ", "),
                       names.size() - most_named);
  return names.empty() ? "nothing" : fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace sphlume
