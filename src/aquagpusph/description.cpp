#include "aquagpusph/description.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "aquagpusph/file_names.hpp"
#include "aquagpusph/tool_list.hpp"
#include "aquagpusph/vocabulary.hpp"
#include "core/limits.hpp"
#include "core/mistakes.hpp"
#include "device/choice.hpp"

namespace sphlume::aquagpusph {
namespace {

namespace fs = std::filesystem;

/// The elements that each may hold, at any depth.
const std::map<std::string, std::vector<std::string>> sections{
    {"Settings", {"RootPath", "Device", "SaveOnFail", "DebugTools"}},
    {"Variables", {"Variable"}},
    {"Definitions", {"Define"}},
    {"Tools", {"Tool"}},
    {"Reports", {"Report"}},
    {"Timing", {"Option"}},
    {"ParticlesSet", {"Scalar", "Load", "Save"}}};

void collect(const Element& parent, const std::string& name, std::vector<Element>& found) {
  for (const Element& child : parent.children) {
    if (child.name == name) found.push_back(child);
    collect(child, name, found);
  }
}

/// In the order of the document, at any depth.
std::vector<Element> all_below(const Element& parent, const std::string& name) {
  std::vector<Element> found;
  collect(parent, name, found);
  return found;
}

class Reader {
 public:
  explicit Reader(const fs::path& root) : paths_(root) {}

  Description read_top(const fs::path& file) {
    found_.top = {file.string()};
    if (!mistakes_.attempt([&] { read(file, {"sphlume aquagpusph"}, ""); })) mistakes_.raise();
    if (found_.sets.empty()) mistakes_.add({found_.top, "the case has no <ParticlesSet>."});
    mistakes_.raise();
    found_.root = paths_.root();
    return found_;
  }

 private:
  void read(const fs::path& file, const Location& wanted_at, const std::string& prefix) {
    std::error_code absent;
    const fs::path real = fs::canonical(file, absent);
    if (std::ranges::find(open_, real) != open_.end() || open_.size() >= limits::include_depth) {
      throw CaseError(wanted_at,
                      fmt::format("'{}' includes itself by way of this line, or includes are over {} deep.",
                                  file.string(), limits::include_depth));
    }
    std::string syntax_error;
    const Element root = read_xml(file, wanted_at, nodes_, &syntax_error);
    if (root.name == "Case")
      throw CaseError(root.where, "this is a case of Sphlume's own. Run it with: sphlume run FILE");
    if (!syntax_error.empty())
      paths_.warn({file.string()}, syntax_error + " What stands before that is used.");
    // AQUAgpusph finds its includes from its own executable. Here the case's root has to serve for them too.
    for (const Element& path : all_below(root, "RootPath")) {
      if (paths_.root().empty()) paths_.move_root(path.get("path", ""));
    }
    warn_of_strays(root, "");
    open_.push_back(real);
    include(root, "begin", prefix);
    take_sections(root, prefix);
    include(root, "end", prefix);
    open_.pop_back();
  }

  void warn_of_strays(const Element& parent, const std::string& section) {
    std::vector<std::string> valid = section.empty() ? std::vector<std::string>() : sections.at(section);
    valid.emplace_back("Include");
    for (const auto& [name, members] : sections) valid.push_back(name);
    for (const Element& child : parent.children) {
      const bool is_valid = std::ranges::find(valid, child.name) != valid.end();
      // An element that only groups others does no harm, unless its name is a slip.
      if (const auto meant = what_was_meant(child.name, valid);
          !is_valid && (meant || child.children.empty())) {
        paths_.warn(child.where, fmt::format("<{}> has no effect here.{}", child.name,
                                             meant ? " Did you mean '" + *meant + "'?" : ""));
      } else {
        warn_of_strays(child, sections.contains(child.name) ? child.name : section);
      }
    }
  }

  void include(const Element& root, const std::string& when, const std::string& prefix) {
    for (Element& element : all_below(root, "Include")) {
      complete(element, "Include", paths_);
      const std::string& stated = element.at("when").value;
      if (stated != "begin" && stated != "end")
        paths_.warn(element.where,
                    fmt::format("'when' is '{}', and not begin or end, so this file is left out.", stated));
      const Text& name = element.at("file");
      // Two of its own examples include this, which AQUAgpusph 5.0.4 does not ship.
      if (stated != when || (name.value.ends_with("Presets/root_path.xml") && paths_.find(name).empty()))
        continue;
      read(paths_.require(name), element.where, element.get("prefix", prefix).value);
    }
  }

  template <class Take>
  void each(const Element& root, const std::string& section, const std::string& name, Take take) {
    for (const Element& container : all_below(root, section)) {
      for (Element& element : all_below(container, name)) {
        mistakes_.attempt([&] {
          if (name != "Tool" && name != "Report") complete(element, name, paths_);
          take(element);
        });
      }
    }
  }

  void take_sections(const Element& root, const std::string& prefix) {
    each(root, "Settings", "RootPath", [&](const Element& element) {
      if (!paths_.move_root(element.at("path")))
        paths_.warn(element.where,
                    fmt::format("there is no folder '{}', so the root stays.", element.at("path").value));
    });
    each(root, "Settings", "Device", [&](const Element& element) { found_.devices.push_back(element); });
    for (const char* name : {"SaveOnFail", "DebugTools"})
      each(root, "Settings", name, [&](const Element& element) { found_.switches[name] = element; });
    each(root, "Variables", "Variable", [&](const Element& element) { take_variable(element); });
    each(root, "Definitions", "Define", [&](const Element& element) {
      std::erase_if(found_.definitions,
                    [&](const Element& old) { return old.at("name").value == element.at("name").value; });
      found_.definitions.push_back(element);
    });
    each(root, "Tools", "Tool", [&](const Element& element) {
      const bool applies = element.has("ifdef") ? is_defined(element.at("ifdef"))
                                                : !element.has("ifndef") || !is_defined(element.at("ifndef"));
      if (applies) edit_tools(found_.tools, element, prefix, paths_);
    });
    each(root, "Reports", "Report", [&](Element& element) {
      static_cast<void>(element.at("type"));
      complete(element, "report_" + element.choice("type", {"screen", "file", "particles", "performance"}),
               paths_);
      element.attributes["name"].value.insert(0, prefix);
      found_.reports.push_back(element);
    });
    each(root, "Timing", "Option", [&](const Element& element) { found_.options.push_back(element); });
    for (Element& element : all_below(root, "ParticlesSet")) mistakes_.attempt([&] { take_set(element); });
  }

  [[nodiscard]] bool is_defined(const Text& name) const {
    return std::ranges::any_of(found_.definitions,
                               [&](const Element& each) { return each.at("name").value == name.value; });
  }

  void take_variable(const Element& variable) {
    const bool is_array = variable.at("type").value.find('*') != std::string::npos;
    const std::string idle = variable.get(is_array ? "value" : "length", "").value;
    if (is_array ? idle.find_first_not_of("0., ") != std::string::npos : !idle.empty() && idle != "1") {
      paths_.warn(variable.where,
                  is_array
                      ? "'value' has no effect on an array, which starts as zeros. Use a tool of type 'set'."
                      : "'length' has no effect on a scalar. The type of an array ends in *.");
    }
    found_.variables.push_back(variable);
  }

  void take_set(Element& element) {
    complete(element, "ParticlesSet", paths_);
    SetDescription& set = found_.sets.emplace_back(SetDescription{element, all_below(element, "Scalar")});
    for (Element& scalar : set.scalars) complete(scalar, "Scalar", paths_);
    for (const auto& [name, joined] : {std::pair{"Load", &set.load}, {"Save", &set.save}}) {
      for (Element& file : all_below(element, name)) {
        complete(file, name, paths_);
        static_cast<void>(file.choice("format", {"ASCII", "FastASCII", "CSV", "VTK"}));
        if (joined->has("fields"))
          file.attributes["fields"].value.insert(0, joined->at("fields").value + ",");
        *joined = file;
      }
      if (joined->name.empty()) throw CaseError(element.where, fmt::format("a set needs a <{}>.", name));
    }
  }

  Paths paths_;
  Description found_;
  Mistakes mistakes_;
  std::vector<fs::path> open_;
  size_t nodes_ = 0;
};

}  // namespace

Description read_description(const fs::path& file, const fs::path& root, int rank) {
  Description description = Reader(root).read_top(name_for(rank, file.string()));
  description.rank = rank;
  const auto fill_in = [&](Element& element, const char* attribute) {
    if (element.has(attribute))
      element.attributes[attribute].value = name_for(rank, element.at(attribute).value);
  };
  for (SetDescription& set : description.sets) {
    for (Element* element : {&set.load, &set.save}) fill_in(*element, "file");
  }
  for (Element& report : description.reports) fill_in(report, "path");
  for (Element& tool : description.tools) {
    if (tool.at("type").value.starts_with("report_")) fill_in(tool, "path");
  }
  return description;
}

std::string device_address(const Description& description) {
  if (description.devices.empty()) return "";
  if (description.device() == nullptr) {
    throw CaseError(description.devices.back().where,
                    fmt::format("rank {} has no <Device>. Give each rank one, or choose with --device.",
                                description.rank));
  }
  const Element& element = *description.device();
  const std::string type = element.choice("type", {"ALL", "CPU", "GPU", "ACCELERATOR", "DEFAULT"});
  int passed = 0;
  for (const DeviceInfo& device : list_devices()) {
    const bool fits = type == "ALL" || type == "DEFAULT" || lower_case(type) == to_string(device.kind);
    if (fits && std::to_string(device.platform) == element.at("platform").value &&
        std::to_string(passed++) == element.at("device").value)
      return fmt::format("{}:{}", device.platform, device.index);
  }
  throw CaseError(element.where,
                  "this machine has no such device. See 'sphlume devices', and choose one with --device.");
}

std::vector<Text> names_in(const Text& list, const char* separators) {
  Text spaced = list;
  std::ranges::replace_if(
      spaced.value,
      [&](char letter) { return std::string_view(separators).find(letter) != std::string::npos; }, ' ');
  return split_list(spaced);
}

bool is_true(const Element& element, const std::string& attribute) {
  return lower_case(element.get(attribute, "").value) == "true";
}

}  // namespace sphlume::aquagpusph
