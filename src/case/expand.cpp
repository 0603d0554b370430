#include "case/expand.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "case/schema.hpp"
#include "core/files.hpp"

namespace sphlume {
namespace {

/// Names of sets are text, so they go into a preset's attributes and not its formulas.
void name_sets(Element& tool, const Text& sets) {
  for (const char* attribute : {"on", "from", "into"}) {
    if (tool.get(attribute, "").value == "these") tool.attributes[attribute] = sets;
  }
  for (Element& child : tool.children) name_sets(child, sets);
}

void require_one_of(const Element& element, const char* one, const char* other, bool may_lack) {
  if (element.has(one) == element.has(other) && (element.has(one) || !may_lack))
    throw CaseError(element.where,
                    fmt::format("give this <{}> either '{}' or '{}'.", element.name, one, other));
}

/// An outlet may have none, and then holds a pressure of 0. A flow that comes in faster than its waves needs
/// two.
void require_one_drive(const Element& opening) {
  const auto given = std::ranges::count_if(std::array{"velocity", "discharge", "pressure", "level"},
                                           [&](const char* name) { return opening.has(name); });
  const bool is_inlet = opening.name == "Inlet";
  if (given == 1 || (is_inlet ? given == 2 && opening.has("level") && opening.has("discharge") : given == 0))
    return;
  throw CaseError(
      opening.where,
      fmt::format("give this <{}> one of 'velocity', 'discharge', 'pressure' and 'level'{}.", opening.name,
                  is_inlet ? ", or the 'level' and the 'discharge' of a supercritical flow" : ""));
}

class Expander {
 public:
  Expander(CaseDescription& description, Gatherer& presets)
      : case_(description), sets_(description.sets), presets_(presets), found_(presets.found) {}

  void expand() {
    read("probes/totals", case_.settings, Scope().inner("totals"));
    case_.totals = std::exchange(found_.columns, {});
    share("bodies/shared", [](const Element& set) { return set.name == "Body"; });
    share("openings/shared", is_opening);
    for (size_t k = 0; k < sets_.size(); ++k) {
      const std::string& kind = sets_[k].name;
      if (kind == "Fluid") expand_fluid(k);
      if (kind == "Wall") expand_wall(k);
      if (kind == "Body") expand_body(k);
      if (is_opening(sets_[k])) expand_opening(k);
    }
    for (size_t k = 0; k < case_.absorbers.size(); ++k)
      read_with_values("waves/absorber", case_.absorbers[k].element, numbered("absorber", k));
    std::vector<Declaration> own_columns = std::exchange(case_.columns, {});
    for (size_t k = 0; k < case_.probes.size(); ++k) expand_probe(k);
    case_.columns.insert(case_.columns.end(), own_columns.begin(), own_columns.end());
  }

 private:
  static Scope numbered(const std::string& kind, size_t number) {
    return Scope().inner(kind + std::to_string(number + 1));
  }

  /// Takes a `ForEachField` once for each of the case's own fields.
  void repeat_for_fields(const Declaration& pattern) {
    for (const Declaration& field : case_.variables) {
      if (field.element.name != "Field" || field.scope.is_preset()) continue;
      const std::string& name = field.element.at("name").value;
      Scope scope = pattern.scope.inner("field_of." + name);
      scope.aliases = {{"field", name}};
      presets_.take(pattern.element, scope);
    }
  }

  /// What the preset requires, or fails at in a run, is blamed on the element. An attribute NAME sets its
  /// `has_NAME`. Returns the tools that were added.
  std::span<Declaration> read(const std::string& preset, const Element& element, const Scope& scope,
                              const std::optional<Text>& sets = {}) {
    const size_t variables = found_.variables.size();
    const size_t tools = found_.tools.size();
    const size_t initials = found_.initials.size();
    const size_t templates = presets_.field_templates.size();
    const size_t needs = found_.requirements.size();
    presets_.read(resource_path("presets/" + preset + ".xml"), element.where, scope);
    for (const Declaration& pattern : std::span(presets_.field_templates).subspan(templates))
      repeat_for_fields(pattern);
    for (const auto added :
         {std::span(found_.tools).subspan(tools), std::span(found_.initials).subspan(initials)}) {
      for (Declaration& each : added) {
        if (sets) name_sets(each.element, *sets);
        if (const std::string type = each.element.get("type", "").value; type == "assert" || type == "warn")
          each.element.where = element.where;
      }
    }
    for (Declaration& need : std::span(found_.requirements).subspan(needs))
      need.element.where = element.where;
    for (auto& [own, own_scope, value_scope] : std::span(found_.variables).subspan(variables)) {
      const std::string& name = own.at("name").value;
      if (name.starts_with("has_") && element.has(name.substr(4))) own.attributes["value"] = {"1", own.where};
    }
    return std::span(found_.tools).subspan(tools);
  }

  /// An attribute NAME takes the place of the preset's variable or function NAME.
  void read_with_values(const std::string& preset, const Element& element, const Scope& scope,
                        const std::optional<Text>& sets = {}, const Scope& of_values = {}) {
    const size_t first = found_.variables.size();
    read(preset, element, scope, sets);
    for (auto& [own, own_scope, value_scope] : std::span(found_.variables).subspan(first)) {
      const std::string name = own.at("name").value;
      if (!element.has(name)) continue;
      (own.name == "Function" ? own.text : own.attributes["value"]) = element.at(name);
      value_scope = of_values;
    }
  }

  /// Reads an element's presets in a scope, where `these` are some sets.
  using Reader = std::function<void(const Scope&, const std::optional<Text>&)>;

  /// Elements share a table if they are of one `kind`, and agree in all that is compiled into kernels.
  /// `aliases` are those of the table's scope. Returns the numbers of the table and of the row.
  std::pair<size_t, size_t> add_row(std::string kind, const Element& element, Table::Row row,
                                    const std::map<std::string, std::string>& aliases, const Reader& reader) {
    const size_t variables = found_.variables.size();
    const size_t tools = found_.tools.size();
    row.scope.is_row = true;
    reader(row.scope, row.sets);
    found_.tools.resize(tools);
    for (const auto& [own, own_scope, value_scope] : std::span(found_.variables).subspan(variables)) {
      if (own.get("kind", "").value == "constant") kind += "\n" + own.get("value", "").value;
      if (own.name == "Function" && value_scope) kind += "\n" + own.text.value;
    }
    const auto [entry, is_new] = table_numbers_.try_emplace(kind, case_.tables.size());
    if (is_new) add_table(element, aliases, reader);
    std::vector<Table::Row>& rows = case_.tables[entry->second].rows;
    rows.push_back(std::move(row));
    return {entry->second, rows.size() - 1};
  }

  /// The brackets in its scope's name keep the columns out of every other formula's reach.
  void add_table(const Element& element, const std::map<std::string, std::string>& aliases,
                 const Reader& reader) {
    Scope scope = Scope().inner(fmt::format("{}[{}]", element.name, case_.tables.size() + 1));
    scope.aliases = aliases;
    scope.table = case_.tables.size();
    case_.tables.push_back({scope, {}});
    const std::array of_rows{&found_.initials, &found_.requirements, &found_.columns};
    const std::array sizes{of_rows[0]->size(), of_rows[1]->size(), of_rows[2]->size()};
    reader(scope, std::nullopt);
    for (size_t k = 0; k < sizes.size(); ++k) of_rows[k]->resize(sizes[k]);
  }

  /// Moves the columns that have been read into a table, with their names after the element's.
  void take_columns(const Text& owner, std::vector<Declaration>& table) {
    for (Declaration& column : std::exchange(found_.columns, {})) {
      Text name = owner;
      if (column.element.has("name")) name.value += "." + column.element.at("name").value;
      column.element.attributes["name"] = name;
      table.push_back(column);
    }
  }

  /// A part of the model that all sets of a kind have in common.
  template <class Test>
  void share(const std::string& preset, Test is_member) {
    std::vector<std::string> names;
    for (const Element& set : sets_) {
      if (is_member(set)) names.push_back(set.at("name").value);
    }
    if (names.empty()) return;
    const Element& first = *std::ranges::find_if(sets_, is_member);
    read(preset, first, Scope().inner("model"), Text{fmt::format("{}", fmt::join(names, ", ")), first.where});
  }

  void expand_fluid(size_t k) {
    const Element& fluid = sets_[k];
    if (fluid.get("viscosity", "0").value.find_first_not_of("0123456789.eE+- ") == std::string::npos) return;
    read_with_values("viscosity/laws/formula", fluid, numbered("viscosity", k), fluid.at("name"),
                     viscosity_scope(k));
  }

  Element motion_for(const Element& waves, size_t k) {
    const std::string kind = waves.choice("kind", {"regular", "irregular", "solitary"});
    const bool is_flap = waves.choice("maker", {"piston", "flap"}) == "flap";
    std::vector<std::string> required{"height", "depth"};
    std::vector<std::string> optional{"kind", "maker", "direction", "start"};
    if (is_flap) required.emplace_back("hinge");
    if (is_flap) optional.emplace_back("level");
    if (kind != "solitary") required.emplace_back("period");
    if (kind == "regular") optional.insert(optional.end(), {"ramp", "order"});
    if (kind == "irregular") optional.insert(optional.end(), {"ramp", "gamma", "seed", "components"});
    Element named = waves;
    named.name = fmt::format(R"(Waves kind="{}" maker="{}")", kind, is_flap ? "flap" : "piston");
    check_attributes(named, required, optional);

    const Scope scope = numbered("waves", k);
    named.attributes["direction"] = spell_out_axis(waves.get("direction", "x"), std::stoi(presets_.dims));
    read_with_values("waves/" + kind, named, scope);
    Element motion{"Waves", waves.where};
    const auto point_to = [&](const char* attribute, const char* formula) {
      motion.attributes[attribute] = {scope.qualify(formula), waves.where};
    };
    is_flap ? point_to("rotate", "lean()") : point_to("translate", "shift()");
    if (is_flap) point_to("about", "hinge");
    if (is_flap && presets_.dims == "3") point_to("axis", "axis");
    return motion;
  }

  void expand_wall(size_t k) {
    Element& wall = sets_[k];
    if (const Element* given = motion_of(wall)) {
      Element& motion = wall.children[given - wall.children.data()];
      if (motion.name == "Waves") motion = motion_for(motion, k);
      carriers_[wall.at("name").value] = {scope_of(wall, k), scope_of(wall, k), {}};
      Element& course = read("walls/motion", motion, scope_of(wall, k), wall.at("name")).front().element;
      course.where = motion.where;
      for (const char* name : {"translate", "rotate", "file", "columns"}) {
        if (motion.has(name)) course.attributes[name] = motion.at(name);
      }
    }
    if (wall.has("velocity"))
      read_with_values("walls/sliding", wall, numbered("sliding", k), wall.at("name"));
  }

  /// What moves a set: its own scope, that in which tools see it, and its row if it has one.
  struct Carrier {
    Scope scope, of_tools;
    std::optional<size_t> row;
  };

  /// The far end of a line is on the ground, or on the body that it is `with`.
  void expand_line(const Element& line, Scope scope) {
    std::vector<std::string> bodies;
    std::optional<Scope> other;
    for (size_t k = 0; k < sets_.size() && line.has("with"); ++k) {
      if (sets_[k].name == "Body" && bodies.emplace_back(sets_[k].at("name").value) == line.at("with").value)
        other = scope_of(sets_[k], k);
    }
    if (line.has("with") && !other)
      throw CaseError(line.where,
                      fmt::format("'with' must name a body. {}", suggest(line.at("with").value, bodies)));
    if (!other) read("bodies/ground", line, *(other = scope.inner("ground")));
    for (const char* name : {"carried", "velocity_of", "lever", "mobility", "pull", "twist"})
      scope.aliases[std::string("far_") + name] = other->qualify(name);
    read_with_values("bodies/" + lower_case(line.name), line, scope);
    line.has("name") ? take_columns(line.at("name"), case_.bodies) : found_.columns.clear();
  }

  void expand_body(size_t k) {
    const Element& body = sets_[k];
    const Scope scope = scope_of(body, k);
    require_one_of(body, "density", "mass", false);
    const auto [table, row] = add_row(body.name, body, {scope, body.where, body.at("name"), {}}, {},
                                      [&](const Scope& own, const std::optional<Text>& sets) {
                                        read_with_values("bodies/body", body, own, sets);
                                      });
    carriers_[body.at("name").value] = {scope, case_.tables[table].scope, row};
    take_columns(body.at("name"), case_.bodies);
    for (size_t n = 0; n < body.children.size(); ++n) {
      const Element& part = body.children[n];
      if (is_shape(part) || part.name == "Copies") continue;
      const Scope own = scope.inner(lower_case(part.name) + std::to_string(n + 1));
      part.name == "Load" || part.name == "Damper"
          ? read_with_values("bodies/" + lower_case(part.name), part, own)
          : expand_line(part, own);
    }
  }

  /// Its particles stand for its fluid, so they get that one's attributes.
  void expand_opening(size_t k) {
    Element& opening = sets_[k];
    require_one_drive(opening);
    const Element& fluid = sets_[fluid_of(opening, sets_)];
    for (const char* name : {"density", "sound_speed"}) {
      if (fluid.has(name)) opening.attributes[name] = fluid.at(name);
    }
    read_with_values(holds_flow(opening) ? "openings/velocity" : "openings/pressure", opening,
                     scope_of(opening, k), opening.at("name"));
    take_columns(opening.at("name"), case_.totals);
  }

  /// A probe that is with a moving solid gets the functions of its motion, and any other those of standing
  /// still.
  void expand_probe(size_t k) {
    Element& probe = case_.probes[k].element;
    Scope& scope = case_.probes[k].scope = numbered("probe", k);
    const auto found = carriers_.find(probe.find("with").value_or(probe.get("on", "")).value);
    const Carrier* host = found == carriers_.end() ? nullptr : &found->second;
    std::map<std::string, std::string> aliases;
    if (host != nullptr) {
      for (const char* name : {"turned", "carried", "acceleration_of"}) {
        scope.aliases[name] = host->scope.qualify(name);
        aliases[name] = host->of_tools.qualify(name);
      }
      if (probe.name == "Force")
        probe.attributes.emplace("about", Text{host->scope.qualify("about"), probe.where});
    }
    add_row(probe.name + (host != nullptr ? host->of_tools.qualify("") : ""), probe,
            {scope, probe.where, probe.find("on"), host != nullptr ? host->row : std::nullopt}, aliases,
            [&](const Scope& own, const std::optional<Text>& sets) {
              if (host == nullptr) read("walls/still", probe, own);
              read("probes/" + lower_case(probe.name), probe, own, sets);
            });
    take_columns(probe.at("name"), case_.columns);
  }

  CaseDescription& case_;
  std::vector<Element>& sets_;
  Gatherer& presets_;
  CaseDescription& found_;
  /// By the names of their sets.
  std::map<std::string, Carrier> carriers_;
  std::map<std::string, size_t> table_numbers_;
};

}  // namespace

Text spell_out_axis(const Text& direction, int dims) {
  for (int axis = 0; axis < dims; ++axis) {
    for (const std::string sign : {"", "+", "-"}) {
      if (direction.value != sign + "xyz"[axis]) continue;
      std::vector<int> parts(dims);
      parts[axis] = sign == "-" ? -1 : 1;
      return {fmt::format("{}", fmt::join(parts, ", ")), direction.where};
    }
  }
  return direction;
}

void expand_elements(CaseDescription& description, Gatherer& presets) {
  Expander(description, presets).expand();
}

}  // namespace sphlume
