#include "io/unlisted_run.hpp"

#include <fstream>
#include <nlohmann/json.hpp>
#include <regex>

#include "case/from_text.hpp"
#include "case/schema.hpp"
#include "core/mistakes.hpp"
#include "io/checkpoint.hpp"
#include "io/series.hpp"

namespace sphlume {
namespace {

namespace fs = std::filesystem;

bool has_log(const fs::path& folder) {
  std::array<char, 40> start{};
  std::ifstream(folder / "run.log").read(start.data(), start.size() - 1);
  return std::regex_search(start.data(), std::regex(R"(^[-\d]+ [:\d]+  Sphlume \d)"));
}

void add_frames(const fs::path& folder, const std::string& set, const std::string& format, FileNames& names) {
  const auto series = nlohmann::json::parse(std::ifstream(folder / series_name(set, format)), nullptr, false);
  const size_t count = series.contains("files") ? series["files"].size() : 0;
  if (count > 0) names.insert(series_name(set, format));
  // A run that was killed may have written one more frame than its series lists.
  const bool was_killed = !fs::exists(folder / "summary.json");
  for (size_t k = 0; k < count + (was_killed ? 1 : 0); ++k) names.insert(frame_name(set, k, format));
}

void add_files_of(const Element& element, const fs::path& folder, const std::string& format,
                  FileNames& names) {
  for (const Element& child : element.children) {
    const bool is_set = element.name == "Case" && child.name != "Column" && child.has("name");
    if (is_set) add_frames(folder, child.at("name").value, format, names);
    if (const auto component = Schema::shipped().find(child.name);
        is_set && component && component->table == "bodies")
      names.insert("bodies.csv");
    if (element.name == "Probes" || (element.name == "Case" && child.name == "Column"))
      names.insert("probes.csv");
    if (child.name == "Tool" && child.has("file") && child.get("type", "").value != "motion")
      names.insert(child.at("file").value);
    add_files_of(child, folder, format, names);
  }
}

}  // namespace

FileNames files_of_unlisted_run(const fs::path& folder) {
  FileNames names;
  std::optional<Element> as_run;
  size_t nodes = 0;
  Mistakes().attempt([&] {
    if (!fs::exists(folder / "checkpoint.h5")) return;
    const auto checkpoint = open_checkpoint(folder / "checkpoint.h5", Ranks());
    const State state(*checkpoint);
    std::string xml;
    state.at("case").serialize("xml", xml);
    as_run = read_xml_text(xml, folder / "checkpoint.h5", nodes);
    // These have the tables of a preset's own, of which the case says nothing.
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      std::uint64_t bytes = 0;
      if (state.at("tables").serialize(entry.path().filename(), bytes) && bytes > 0)
        names.insert(entry.path().filename());
    }
  });
  if (!as_run && !has_log(folder)) return {};
  if (!as_run) Mistakes().attempt([&] { as_run = read_xml(folder / "case.xml", {}, nodes); });
  names.insert(
      {"run.log", "checkpoint.h5", "case.xml", "setup.json", "progress.json", "summary.json", "totals.csv"});
  if (!as_run) return names;
  const auto output = std::ranges::find(as_run->children, "Output", &Element::name);
  add_files_of(*as_run, folder, output == as_run->children.end() ? "hdf" : output->get("format", "hdf").value,
               names);
  return names;
}

}  // namespace sphlume
