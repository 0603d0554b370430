#include "case/gatherer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "case/from_text.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"

namespace sphlume {

namespace fs = std::filesystem;

namespace {

/// A tool that names no place of its own goes where parts of this kind belong.
void place_as(const Element& choice, Element& tool) {
  if (tool.has("before") || tool.has("after")) return;
  for (const char* side : {"before", "after"}) {
    if (choice.has(side)) tool.attributes[side] = choice.at(side);
  }
}

}  // namespace

fs::path locate_preset(const Text& name) {
  fs::path beside = path_beside(name);
  if (fs::is_regular_file(beside)) return beside;
  for (const char* suffix : {"", ".xml"}) {
    fs::path shipped = resource_path("presets/" + name.value + suffix);
    if (fs::is_regular_file(shipped)) return shipped;
  }
  return beside;
}

void Gatherer::read(const fs::path& path, const Location& wanted_at, const Scope& scope,
                    const std::string* text) {
  std::error_code absent;
  const fs::path real = text != nullptr ? path : fs::canonical(path, absent);
  if (std::ranges::find(open_, real) != open_.end()) {
    throw CaseError(wanted_at, fmt::format("'{}' includes itself by way of this line. Remove an Include.",
                                           path.string()));
  }
  if (!read_.emplace(real, scope.prefixes.front()).second) return;
  if (text == nullptr) found.xml_files.insert(path);
  if (open_.size() >= limits::include_depth || (!scope.is_preset() && read_.size() > limits::case_files)) {
    throw CaseError(wanted_at, fmt::format("a case may include {} files, {} deep. Put some of them together.",
                                           limits::case_files, limits::include_depth));
  }
  // The shipped presets of probes and walls are read once for each, and do not count.
  if (open_.empty()) nodes_ = 0;
  if (!roots_.contains(path)) {
    roots_[path] = text != nullptr ? read_xml_text(*text, path, nodes_) : read_xml(path, wanted_at, nodes_);
    learn_components(path, open_.size());
  }
  Element& root = roots_.at(path);
  if (root.name == "Component") {
    if (open_.empty() && !scope.is_preset()) found.settings = {.name = root.name, .where = root.where};
    return;
  }
  if (checked_.insert(path).second) schema_.check(root, mistakes_);
  if (open_.empty() && !scope.is_preset()) found.settings = {.name = root.name, .where = root.where};
  if (scope.is_preset() && root.name != "Preset")
    throw CaseError(root.where, "a preset starts with <Preset>.");
  found.settings.attributes.insert(root.attributes.begin(), root.attributes.end());
  if (dims.empty()) dims = root.get("dims", "").value;
  open_.push_back(real);
  take(root, scope);
  open_.pop_back();
}

/// Elements may stand above the Include that declares them, so a file's includes are searched before it is
/// checked.
void Gatherer::learn_components(const fs::path& path, size_t depth) {
  const Element& root = roots_.at(path);
  for (const Element& include : root.children) {
    if (include.name != "Include" || !include.has("file")) continue;
    const fs::path file = locate_preset(include.at("file"));
    const bool is_past_limits = depth >= limits::include_depth || roots_.size() > limits::case_files;
    // One that is for other dimensions need not be there.
    Mistakes passed_over;
    Mistakes& mistakes = include.has("dims") ? passed_over : mistakes_;
    if (roots_.contains(file) || is_past_limits ||
        !mistakes.attempt([&] { roots_[file] = read_xml(file, include.where, nodes_); }))
      continue;
    learn_components(file, depth + 1);
  }
  if (root.name != "Component") return;
  const auto known = schema_.find(root.get("element", "").value);
  if (std::error_code absent; known && fs::equivalent(known->where.file, path, absent)) return;
  schema_.add(root);
  found.xml_files.insert(path);
  component_files.push_back(
      {{.name = "Include", .attributes = {{"file", {fs::absolute(path).string(), {}}}}}});
}

void Gatherer::take(const Element& parent, const Scope& scope) {
  std::set<std::string> singles;
  for (const Element& child : parent.children) {
    const std::string& name = child.name;
    if (name == "Include") {
      const auto is_asked_for = [&](const Declaration& variable) {
        return variable.element.get("name", "").value == child.at("if_declared").value;
      };
      if (child.has("if_declared") && std::ranges::none_of(found.variables, is_asked_for)) continue;
      if (!child.has("dims") || child.choice("dims", {"2", "3"}) == dims)
        read(locate_preset(child.at("file")), child.where, scope);
    } else if (name == "Choice") {
      take_choice(child, scope);
    } else if (name == "Variables" || name == "Tools") {
      for (Element item : child.children) {
        if (child.has("nodes")) item.attributes["nodes"] = child.at("nodes");
        (name == "Tools" ? found.tools : found.variables).push_back({item, scope});
      }
    } else if (fill_of(child) != Fill::none) {
      found.sets.push_back(child);
    } else if (child.component) {
      found.zones.push_back({child, scope});
    } else if (auto* list = list_for(name)) {
      list->push_back({child, scope});
    } else {
      if (!singles.insert(name).second)
        mistakes_.add({child.where, fmt::format("a file may have only one <{}>.", name)});
      take_single(child);
    }
  }
}

std::vector<Declaration>* Gatherer::list_for(const std::string& name) {
  if (name == "Initial") return &found.initials;
  if (name == "Require") return &found.requirements;
  if (name == "Column") return &found.columns;
  if (name == "Periodic") return &found.periodics;
  if (name == "Plugin") return &found.plugins;
  if (name == "ForEachField") return &field_templates;
  return name == "ForEachRate" ? &rate_templates : nullptr;
}

/// The including file's element wins over an included one's, wherever the Include stands. Probes add up.
void Gatherer::take_single(const Element& element) {
  for (const Element& probe : element.children) found.probes.push_back({probe, {}});
  const auto [depth, is_new] = single_depths_.try_emplace(element.name, open_.size());
  if (!is_new && depth->second < open_.size()) return;
  depth->second = open_.size();
  found.singles[element.name] = element;
}

/// They are the files in the folder of the choice's name.
std::vector<std::string> shipped_parts(const Element& choice) {
  std::vector<std::string> shipped;
  std::error_code absent;
  for (const auto& entry :
       fs::directory_iterator(resource_path("presets/" + choice.at("name").value), absent)) {
    if (entry.is_regular_file()) shipped.push_back(entry.path().stem().string());
  }
  std::ranges::sort(shipped);
  if (choice.flag("optional")) shipped.emplace_back("none");
  return shipped;
}

void Gatherer::take_choice(const Element& choice, const Scope& scope) {
  choices.push_back(choice);
  const std::string& name = choice.at("name").value;
  const Text part = model.find(name).value_or(choice.at("default"));
  if (part.value.ends_with(".xml")) {
    const size_t first = found.tools.size();
    read(path_beside(part), part.where, scope);
    for (Declaration& tool : std::span(found.tools).subspan(first)) place_as(choice, tool.element);
    return;
  }
  if (part.value == "none" && choice.flag("optional")) return;
  const std::vector<std::string> shipped = shipped_parts(choice);
  if (std::ranges::find(shipped, part.value) == shipped.end()) {
    throw CaseError(part.where,
                    fmt::format("'{}' cannot be '{}'. Choose from: {}; or name an .xml file of your own.",
                                name, part.value, fmt::join(shipped, ", ")));
  }
  read(resource_path(fmt::format("presets/{}/{}.xml", name, part.value)), part.where, scope);
}

}  // namespace sphlume
