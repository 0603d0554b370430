#include "aquagpusph/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "core/mistakes.hpp"

namespace sphlume::aquagpusph {
namespace {

// NAME is required, NAME=VALUE has a default, and NAME? may be left out.
const std::map<std::string, std::string> elements{
    {"Include", "file when=begin prefix?"},
    {"RootPath", "path"},
    {"Device", "platform device type=ALL addr_bits=32 compile_flags? enable_patch? disable_patch?"},
    {"SaveOnFail", "value=true"},
    {"DebugTools", "events? args? sync? deps?"},
    {"Variable", "name type value? length? symbol?"},
    {"Define", "name value? evaluate?"},
    {"Option", "name type value?"},
    {"ParticlesSet", "n=0"},
    {"Scalar", "name value"},
    {"Load", "file format fields"},
    {"Save", "file format fields"}};

const std::map<std::string, std::string> tools{
    {"kernel", "path entry_point=entry n?"},
    {"copy", "in out"},
    {"set", "in value"},
    {"set_scalar", "in value"},
    {"assert", "condition"},
    {"dummy", ""},
    {"if", "condition"},
    {"while", "condition"},
    {"end", ""},
    {"endif", ""},
    {"installable", "path"},
    {"reduction", "in out null"},
    {"link-list",
     "in=r min=r_min max=r_max recompute_grid=true n_cells=n_cells icell=icell ihoc=ihoc perm=id_unsorted "
     "inv_perm=id_sorted sorter=radix-sort"},
    {"radix-sort", "in perm inv_perm"},
    {"sort", "in perm inv_perm"},
    {"mpi-sync", "mask fields processes?"},
    {"python", "path"},
    {"report_screen", "fields bold? color?"},
    {"report_file", "fields path bold? color?"},
    {"report_particles", "fields path set ipf=1 fps=0 bold? color?"},
    {"report_dump", "fields path binary=false bold? color?"},
    {"report_performance", "path? bold? color?"}};

}  // namespace

void require_tool_type(const Text& type) {
  if (tools.contains(type.value)) return;
  std::vector<std::string> valid(tools.size());
  std::ranges::transform(tools, valid.begin(), [](const auto& entry) { return entry.first; });
  throw CaseError(type.where,
                  fmt::format("unknown type of tool '{}'. {}", type.value, suggest(type.value, valid)));
}

void complete(Element& element, const std::string& kind, Paths& paths) {
  const bool is_tool = element.name == "Tool" || element.name == "Report";
  // A tool of no known type is refused only if it is still in the list at the end.
  if (is_tool && !tools.contains(kind)) return;
  std::istringstream words(is_tool
                               ? "name type " + tools.at(kind) + (element.name == "Tool" ? " once=false" : "")
                               : elements.at(kind));
  std::vector<std::string> valid;
  Mistakes mistakes;
  for (std::string word; words >> word;) {
    const size_t mark = word.find_first_of("=?");
    const std::string& name = valid.emplace_back(word.substr(0, mark));
    if (mark == std::string::npos) mistakes.attempt([&] { static_cast<void>(element.at(name)); });
    if (mark != std::string::npos && word[mark] == '=')
      element.attributes.emplace(name, Text{word.substr(mark + 1), element.where});
  }
  std::erase_if(element.attributes, [&](const auto& attribute) {
    if (std::ranges::find(valid, attribute.first) != valid.end()) return false;
    paths.warn(element.where,
               fmt::format("'{}' has no effect on <{}>{}. {}", attribute.first, element.name,
                           is_tool ? " of type '" + kind + "'" : "", suggest(attribute.first, valid)));
    return true;
  });
  mistakes.raise();
}

}  // namespace sphlume::aquagpusph
