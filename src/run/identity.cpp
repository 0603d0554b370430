#include "run/identity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>
#include <regex>
#include <sstream>

#include "core/files.hpp"
#include "io/checksum.hpp"

namespace sphlume {
namespace {

/// Those that depend on how long the run is to be, or that stored pressures and places count from.
constexpr std::array lasting_facts{"case.speed",      "case.duration", "case.pressure",
                                   "case.drive_time", "case.ambient",  "case.farthest_pivot"};
/// And those that do if gravity varies.
constexpr std::array gravity_facts{"case.top_gravity", "case.top_drive"};

std::string describe(const ParticleSet& set, size_t number, const SearchSpec& search) {
  static constexpr std::array kinds{"fluid", "solid", "other"};
  const double grain = 1e-3 * search.spacing;
  Numbers centre(search.dims);
  // Lattices give exact halves, which the order of a sum would tip either way.
  for (int axis = 0; axis < search.dims; ++axis)
    centre[axis] = grain * std::round(set.initial_centre[axis] / grain + 1e-4) + 0.0;
  return fmt::format("number {}, {}, with {} particles round ({:.9g})", number,
                     kinds.at(static_cast<size_t>(set.kind)), set.initial_count, fmt::join(centre, ", "));
}

/// Returns false if it is loading, and finds none.
bool serialize_outline(const State& state, const std::string& name, Outline& outline) {
  std::string text = nlohmann::json(outline).dump(1);
  if (!state.serialize(name, text)) return false;
  const auto kept = nlohmann::json::parse(text, nullptr, false);
  if (kept.is_object()) outline = kept.get<Outline>();
  return kept.is_object();
}

std::string differences_between(Outline earlier, Outline now, const Outline& file_names) {
  for (const auto& [thing, like] : now) earlier.try_emplace(thing, "absent");
  std::string differences;
  for (const auto& [thing, like] : earlier) {
    const std::string& now_like = now.try_emplace(thing, "absent").first->second;
    if (like == now_like) continue;
    differences += fmt::format("  {}{}: was {}; is now {}\n", thing,
                               file_names.contains(thing) ? ", " + file_names.at(thing) : "", like, now_like);
  }
  return differences;
}

std::vector<std::string> lines_of(const std::string& xml) {
  std::vector<std::string> lines;
  std::istringstream stream(xml);
  for (std::string line; std::getline(stream >> std::ws, line);) {
    if (!line.starts_with("<Time ")) lines.push_back(line);
  }
  return lines;
}

void tell_changes(const std::string& earlier, const std::string& now) {
  std::string changes;
  const auto add = [&](const char* sign, const std::string& in, const std::string& not_in) {
    const std::vector<std::string> others = lines_of(not_in);
    const std::set<std::string> known(others.begin(), others.end());
    for (const std::string& line : lines_of(in)) changes += known.contains(line) ? "" : sign + line;
  };
  add("\n  - ", earlier, now);
  add("\n  + ", now, earlier);
  if (!changes.empty()) spdlog::warn("The case has changed since the checkpoint:{}", changes);
}

/// The lines of a case as it was run that its particles can depend on, with no folders in the names of files.
std::vector<std::string> geometry_in(const std::string& xml) {
  const std::regex after_sets("^<(Tools|Probes|Domain|Output|/Case)");
  const std::regex folders(R"(file="[^"]*/)");
  std::vector<std::string> lines;
  bool is_past = false;
  for (const std::string& line : lines_of(xml)) {
    is_past = is_past || std::regex_search(line, after_sets);
    if (!is_past || line.starts_with("<Model "))
      lines.push_back(std::regex_replace(line, folders, "file=\""));
  }
  return lines;
}

}  // namespace

Identity::Identity(const CaseDescription& description, const Simulation& simulation)
    : server_(*simulation.server),
      raster_checksums_(simulation.raster_checksums),
      xml_(to_xml(description.flattened)) {
  for (const Element& include : description.flattened.children) {
    if (include.name == "Include") components_ += read_file(include.at("file").value, include.where) + "\n";
  }
  // A table may change as a formula may, and that is told in the same way.
  for (const Declaration& each : description.variables) {
    if (each.element.name != "Table") continue;
    const Text& file = each.element.at("file");
    components_ +=
        fmt::format("the table '{}', of checksum {:08x}\n", each.element.at("name").value,
                    checksum_of(*open_file(path_beside(file), file.where), 0, server_.device.ranks));
  }
  outline_particles();
  for (size_t k = 0; k < description.sets.size(); ++k) outline_sources(description.sets[k], k);
}

void Identity::outline_particles() {
  const SearchSpec& search = server_.particles.search;
  outline_ = {{"dims", std::to_string(search.dims)},
              {"precision", server_.variables.is_double() ? "double" : "single"},
              {"spacing", fmt::format("{:.9g}", search.spacing)}};
  for (const ParticleSet& set : server_.particles.sets.all()) {
    outline_["set " + set.name] = describe(set, first_counts_.size(), search);
    first_counts_.push_back(set.initial_count);
  }
  for (const CalcServer* level = server_.finer; level != nullptr; level = level->finer) {
    for (const ParticleSet& set : level->particles.sets.all()) {
      outline_[fmt::format("set {} on level {}", set.name, level->level())] =
          describe(set, &set - level->particles.sets.all().data(), level->particles.search);
    }
  }
  for (const auto& [number, nodes] : server_.nodes) {
    const ParticleSet& set = nodes->particles.sets.all()[number];
    outline_["nodes of " + set.name] =
        fmt::format("{}, with {} in clamps and {} beside them", set.initial_count, set.held[0], set.held[1]);
  }
  for (const Variable& variable : server_.variables) {
    if (!variable.is_users || variable.is_scalar()) continue;
    outline_[(variable.is_field() ? "field " : "array ") + variable.name] =
        variable.type.name() + (variable.is_field() ? "" : fmt::format(" times {}", variable.length));
  }
}

/// Stored fields were made from these, and would not fit other values: masses from a density, and the places
/// within a solid from the point that it turns about.
void Identity::outline_sources(const Element& set, size_t number) {
  Variables& variables = server_.variables;
  const std::string& name = set.at("name").value;
  if (fill_of(set) == Fill::volume || (component_of(set).has_nodes && set.has("density")))
    sources_["density of " + name] = fmt::format("{:.7g}", variables.positive(set, "density"));
  for (const auto& [variable, words] :
       {std::pair{"mass", "mass"}, {"hinge", "hinge"}, {"about", "pivot"}, {"spin", "axis"}}) {
    Variable* const found = variables.find(scope_of(set, number).qualify(variable));
    if (found == nullptr) continue;
    Numbers value = variables.initial(*found);
    // A centroid's zero is rounding alone, which differs among machines.
    const double grain = 1e-6 * server_.particles.search.spacing;
    for (double& part : value) part = value.size() > 1 && std::abs(part) < grain ? 0 : part;
    sources_[fmt::format("{} of {}", words, name)] = fmt::format("{:.6g}", fmt::join(value, ", "));
  }
  int files = 0;
  outline_files(set, name, files);
}

void Identity::outline_files(const Element& element, const std::string& set, int& count) {
  for (const Element& child : element.children) outline_files(child, set, count);
  if (component_of(element).place == Component::Place::course || !element.has("file")) return;
  const Text& file = element.at("file");
  const bool has_own_word = element.name == "Terrain" || element.name == "Mesh";
  const std::string thing =
      fmt::format("{} {} of {}", has_own_word ? lower_case(element.name) : "file", ++count, set);
  sources_[thing] =
      fmt::format("of checksum {:08x}",
                  raster_checksums_.contains(&element)
                      ? raster_checksums_.at(&element)
                      : checksum_of(*open_file(path_beside(file), file.where), 0, server_.device.ranks));
  file_names_[thing] = "'" + file.value + "'";
}

void Identity::serialize(const State& state) {
  if (state.is_loading()) return load(state);
  serialize_outline(state, "outline", outline_);
  serialize_outline(state, "sources", sources_);
  state.serialize("xml", xml_);
  if (!components_.empty()) state.serialize("components", components_);
  state.serialize("horizon", server_.clock.horizon);
  std::vector<std::uint64_t> counts;
  for (const ParticleSet& set : server_.particles.sets.all()) counts.push_back(set.initial_count);
  state.serialize("first_counts", counts);
  const Sets& sets = server_.particles.sets;
  std::uint64_t bodies_apart = sets.solids().meets(sets.mask_of(Family::others)) ? 1 : 0;
  state.serialize("bodies_apart", bodies_apart);
  for (const char* name : lasting_facts) state.at("facts").serialize(name, server_.variables[name].value);
  for (const char* name : gravity_facts) {
    if (server_.variables["g"].varies) state.at("facts").serialize(name, server_.variables[name].value);
  }
}

void Identity::load(const State& state) {
  Outline outline;
  std::string xml;
  if (!serialize_outline(state, "outline", outline) || !state.serialize("xml", xml))
    state.refuse("it does not say what case it is of, so it is damaged.");
  if (state.version() == 1 && geometry_in(xml) == geometry_in(xml_)) excuse_other_filling(outline);
  // A wall may be given a motion, or lose it; its tool sees to it that the wall does not jump.
  Outline sources;
  serialize_outline(state, "sources", sources);
  std::erase_if(sources, [&](const auto& source) { return !sources_.contains(source.first); });
  sources.insert(sources_.begin(), sources_.end());
  const std::string differences =
      differences_between(outline, outline_, {}) + differences_between(sources, sources_, file_names_);
  if (!differences.empty()) {
    state.refuse(
        fmt::format("the case no longer has the particles and fields of this run.\n{}Resume with the case, "
                    "the files and the "
                    "--set options that it was run with, or start again with --overwrite.",
                    differences));
  }
  state.serialize("first_counts", first_counts_);
  std::string components;
  state.serialize("components", components);
  tell_changes(xml + components, xml_ + components_);
}

/// The same shapes may have become other particles in the release that wrote the checkpoint.
void Identity::excuse_other_filling(Outline& earlier) {
  const std::regex count(R"(with (\d{1,18}) particles)");
  const std::vector<ParticleSet>& sets = server_.particles.sets.all();
  for (size_t k = 0; k < sets.size(); ++k) {
    const std::string thing = "set " + sets[k].name;
    std::smatch parts;
    if (earlier[thing] == outline_[thing] || !std::regex_search(earlier[thing], parts, count)) continue;
    first_counts_[k] = std::stoull(parts[1]);
    spdlog::warn(
        "This Sphlume fills '{}' with {} particles, and otherwise than the one that began the run. The run "
        "goes on with its own {}.",
        sets[k].name, sets[k].initial_count, first_counts_[k]);
    earlier[thing] = outline_[thing];
  }
}

void recall_set_up(const State& state, SetUpOptions& options) {
  options.replaces_sets = state.version() == 1;
  state.serialize("horizon", options.least_horizon);
  std::uint64_t bodies_apart = 0;
  state.serialize("bodies_apart", bodies_apart);
  options.bodies_apart = bodies_apart != 0;
  const auto recall = [&](const char* name) {
    if (double value = 0; state.at("facts").serialize(name, value)) options.earlier_facts[name] = {value};
  };
  std::ranges::for_each(lasting_facts, recall);
  std::ranges::for_each(gravity_facts, recall);
  // In format 1 pressures counted from 0.
  options.earlier_facts.try_emplace("case.ambient", Numbers{0});
  // And the places in a wall from the origin, however far that was.
  if (state.version() == 1) options.earlier_facts["case.farthest_pivot"] = {HUGE_VAL};
  // In format 1 gravity did not vary, and so drove the flow for the whole duration.
  if (options.earlier_facts.contains("case.duration"))
    options.earlier_facts.try_emplace("case.drive_time", options.earlier_facts.at("case.duration"));
}

}  // namespace sphlume
