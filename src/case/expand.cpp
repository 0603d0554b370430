#include "case/expand.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <utility>

#include "case/givens.hpp"
#include "case/needs.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"
#include "formula/syntax.hpp"

namespace sphlume {
namespace {

/// Names of sets are text, so they go into a tool's attributes and not its formulas.
void name_sets(Element& tool, const Text& sets) {
  for (const char* attribute : {"on", "from", "into"}) {
    if (tool.get(attribute, "").value == "these") tool.attributes[attribute] = sets;
  }
  for (Element& child : tool.children) name_sets(child, sets);
}

/// A tool with `takes` gets those attributes of the element, and is then blamed on that.
void pass_attributes(Element& tool, const Element& element) {
  const auto takes = tool.attributes.extract("takes");
  const std::string type = tool.get("type", "").value;
  if (!takes.empty() || type == "assert" || type == "warn") tool.where = element.where;
  for (const Text& name : takes.empty() ? std::vector<Text>() : split_list(takes.mapped())) {
    if (element.has(name.value)) tool.attributes[name.value] = element.at(name.value);
  }
}

/// What a component holds for one element, once every `when` is decided.
struct Content {
  Element preset;
  std::vector<Element> givens, needs, provides, links;
  /// Elements of other components. They join the element's parent, or else its own children.
  std::vector<Element> added;
};

bool applies(const Element& child, const Element& element, int dims) {
  return !child.has("when") || holds(child.at("when"), element, dims);
}

Content select_content(const Element& element, int dims) {
  Content content;
  const std::map<std::string, std::vector<Element>*> lists{{"Given", &content.givens},
                                                           {"Needs", &content.needs},
                                                           {"Provides", &content.provides},
                                                           {"Link", &content.links}};
  for (const Element& child : component_of(element).content) {
    if (child.name == "Shared" || !applies(child, element, dims)) continue;
    std::vector<Element>& list = child.component              ? content.added
                                 : lists.contains(child.name) ? *lists.at(child.name)
                                                              : content.preset.children;
    list.emplace_back(child).attributes.erase("when");
  }
  return content;
}

/// Refuses an attribute that would have no effect, as when its variable is misspelt.
void require_used(const Element& element, std::span<const Declaration> variables) {
  const Component& component = component_of(element);
  if (is_shipped(component.where)) return;
  for (const ComponentAttribute& attribute : component.attributes) {
    const auto is_its_variable = [&](const Declaration& variable) {
      const std::string& name = variable.element.at("name").value;
      return name == attribute.name || name == "has_" + attribute.name;
    };
    if (!element.has(attribute.name) || is_shipped(attribute.where) || !is_identifier(attribute.name) ||
        component.direct_uses.contains(attribute.name) || std::ranges::any_of(variables, is_its_variable))
      continue;
    throw CaseError(
        attribute.where,
        fmt::format("nothing uses the attribute '{}'. Declare a <Variable> or a <Function> of that name.",
                    attribute.name));
  }
}

/// Where an element is expanded.
struct Site {
  Scope scope;
  /// What `these` stands for.
  std::optional<Text> sets;
  std::optional<size_t> set;
  /// Where its columns go.
  std::string table;
};

/// The names that an element borrows from the set that it is linked to.
struct Loan {
  /// As the element's own formulas see them, and as the tools of its table do.
  std::map<std::string, std::string> aliases, of_tools;
  /// The scope of that set's tools, and its row if they are a table's.
  std::string lender;
  std::optional<size_t> row;
};

class Expander {
 public:
  Expander(CaseDescription& description, Gatherer& presets)
      : case_(description),
        sets_(description.sets),
        presets_(presets),
        found_(presets.found),
        dims_(std::stoi(presets.dims)) {
    scheme_.add(case_.variables);
    scheme_.add(found_.tools);
    for (size_t k = 0; k < sets_.size(); ++k) set_numbers_.emplace(sets_[k].get("name", "").value, k);
  }

  void expand() {
    read(include_of("parts/totals.xml"), case_.settings, {Scope().inner("totals")});
    case_.totals = std::exchange(found_.columns, {});
    std::vector<Declaration> own_columns = std::exchange(case_.columns, {});
    read_shared();
    for (size_t k = 0; k < sets_.size(); ++k) {
      if (sets_[k].component) expand_element(sets_[k], {scope_of(sets_[k], k), sets_[k].at("name"), k});
    }
    for (auto* list : {&case_.zones, &case_.probes}) {
      for (size_t k = 0; k < list->size(); ++k) {
        auto& [element, scope, value_scope] = (*list)[k];
        scope = expand_element(element, {scope_of(element, k), element.find("on")});
      }
    }
    case_.columns.insert(case_.columns.end(), own_columns.begin(), own_columns.end());
  }

 private:
  static Element include_of(const std::string& preset) {
    const Text file{resource_path("presets/" + preset).string(), {}};
    return {.children = {{.name = "Include", .attributes = {{"file", file}}}}};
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

  /// What the preset requires, or fails at in a run, is blamed on the element. Returns its variables.
  std::span<Declaration> read(const Element& preset, const Element& element, const Site& site) {
    const size_t variables = found_.variables.size();
    const size_t tools = found_.tools.size();
    const size_t initials = found_.initials.size();
    const size_t templates = presets_.field_templates.size();
    const size_t needs = found_.requirements.size();
    presets_.take(preset, site.scope);
    for (const Declaration& pattern : std::span(presets_.field_templates).subspan(templates))
      repeat_for_fields(pattern);
    for (const auto added :
         {std::span(found_.tools).subspan(tools), std::span(found_.initials).subspan(initials)}) {
      for (Declaration& each : added) {
        if (site.sets) name_sets(each.element, *site.sets);
        pass_attributes(each.element, element);
      }
    }
    for (Declaration& need : std::span(found_.requirements).subspan(needs)) {
      need.element.where = element.where;
      need.element.attributes["subject"] =
          element.find("copy_of").value_or(element.get("name", element.name));
    }
    return std::span(found_.variables).subspan(variables);
  }

  /// An attribute NAME takes the place of the variable or function NAME, unless that is a fact, and sets
  /// `has_NAME`.
  void bind_attributes(const Element& element, std::span<Declaration> variables) const {
    for (auto& [own, scope, value_scope] : variables) {
      const std::string name = own.at("name").value;
      if (name.starts_with("has_") && element.has(name.substr(4))) own.attributes["value"] = {"1", own.where};
      const ComponentAttribute* attribute = component_of(element).attribute(name);
      if (!element.has(name) || own.get("kind", "").value == "fact") continue;
      Text value = element.at(name);
      if (attribute != nullptr && attribute->is_direction) value = spell_out_axis(value, dims_);
      if (attribute != nullptr && !attribute->choices.empty())
        value.value =
            std::to_string(std::ranges::find(attribute->choices, value.value) - attribute->choices.begin());
      (own.name == "Function" ? own.text : own.attributes["value"]) = value;
      value_scope = attribute != nullptr && attribute->sees_functions ? with_functions_of(scope) : Scope();
    }
  }

  /// Elements share a table if they are of one kind, and agree in all that is compiled into kernels.
  void add_row(const Element& preset, const Element& element, Site site, const Loan& loan) {
    const size_t first_tool = found_.tools.size();
    site.scope.is_row = true;
    const std::span<Declaration> variables = read(preset, element, site);
    bind_attributes(element, variables);
    std::string kind = element.name + loan.lender;
    for (const Declaration& tool : std::span(found_.tools).subspan(first_tool))
      kind += to_string(tool.element.at("name").where);
    found_.tools.resize(first_tool);
    for (const auto& [own, own_scope, value_scope] : variables) {
      if (own.name == "Field") {
        throw CaseError(own.where,
                        "a component with rows has no field of its own. Declare it in a <Shared> preset.");
      }
      kind += "\n" + own.at("name").value;
      if (own.get("kind", "").value == "constant") kind += own.get("value", "").value;
      if (own.name == "Function" && value_scope) kind += own.text.value;
    }
    const auto [entry, is_new] = table_numbers_.try_emplace(kind, case_.tables.size());
    if (is_new) add_table(preset, element, loan);
    Table& table = case_.tables[entry->second];
    if (site.set) rows_of_sets_.try_emplace(*site.set, entry->second, table.rows.size());
    table.rows.push_back({site.scope, element.where, site.sets, loan.row});
  }

  /// The brackets in its scope's name keep the columns out of every other formula's reach.
  void add_table(const Element& preset, const Element& element, const Loan& loan) {
    Scope scope = Scope().inner(fmt::format("{}[{}]", element.name, case_.tables.size() + 1));
    scope.aliases = loan.of_tools;
    scope.table = case_.tables.size();
    case_.tables.push_back({scope, {}});
    const std::array of_rows{&found_.initials, &found_.requirements, &found_.columns};
    const std::array sizes{of_rows[0]->size(), of_rows[1]->size(), of_rows[2]->size()};
    bind_attributes(element, read(preset, element, {scope}));
    for (size_t k = 0; k < sizes.size(); ++k) of_rows[k]->resize(sizes[k]);
  }

  /// Moves the columns that have been read into their table, with their names after the element's. An element
  /// with no name has none.
  void take_columns(const Element& owner, const std::string& table) {
    for (Declaration& column : std::exchange(found_.columns, {})) {
      if (!owner.has("name")) continue;
      Text name = owner.at("name");
      if (column.element.has("name")) name.value += "." + column.element.at("name").value;
      column.element.attributes["name"] = name;
      (table == "totals" ? case_.totals : table == "bodies" ? case_.bodies : case_.columns).push_back(column);
    }
  }

  /// Each `Shared` file is read once, as a part of the model. In it `these` are all the sets that share it.
  void read_shared() {
    struct Sharers {
      Element include;
      const Element* first;
      std::vector<std::string> sets;
    };
    std::map<std::filesystem::path, Sharers> files;
    const auto note = [&](const Element& element, const std::optional<Text>& sets,
                          const auto& again) -> void {
      for (const Element& shared : component_of(element).content) {
        if (shared.name != "Shared" || !applies(shared, element, dims_)) continue;
        const Element include{
            .name = "Include", .where = shared.where, .attributes = {{"file", shared.at("file")}}};
        const std::filesystem::path file =
            std::filesystem::weakly_canonical(locate_preset(include.at("file")));
        Sharers& sharers = files.try_emplace(file, Sharers{include, &element}).first->second;
        if (sets) sharers.sets.push_back(sets->value);
      }
      for (const Element& child : element.children) again(child, sets, again);
    };
    for (const Element& set : sets_) note(set, set.find("name"), note);
    for (const auto* list : {&case_.zones, &case_.probes}) {
      for (const Declaration& each : *list) note(each.element, each.element.find("on"), note);
    }
    for (const auto& [file, sharers] : files) {
      const Text sets{fmt::format("{}", fmt::join(sharers.sets, ", ")), sharers.first->where};
      read({.children = {sharers.include}}, *sharers.first, {Scope::of_model(), sets});
    }
    case_.columns = std::exchange(found_.columns, {});
  }

  /// The set that the first given of the link's attributes names, if it is one that the link can be to.
  [[nodiscard]] std::optional<size_t> linked_set(const Element& link, const Element& element) const {
    const std::vector<Text> attributes = split_list(link.at("to"));
    const auto given =
        std::ranges::find_if(attributes, [&](const Text& name) { return element.has(name.value); });
    if (given == attributes.end()) return std::nullopt;
    const std::string& name = element.at(given->value).value;
    const auto found = set_numbers_.find(name);
    if (!link.has("element"))
      return found == set_numbers_.end() ? std::nullopt : std::optional(found->second);
    const std::string& kind = link.at("element").value;
    if (found != set_numbers_.end() && component_of(sets_[found->second]).is_a(kind)) return found->second;
    std::vector<std::string> valid;
    for (const Element& set : sets_) {
      if (component_of(set).is_a(kind)) valid.push_back(set.at("name").value);
    }
    throw CaseError(element.where, fmt::format("'{}' must name a {}. {}", given->value, lower_case(kind),
                                               suggest(name, valid)));
  }

  /// A name that the set lacks stays the component's own. A set of a stated kind may not be expanded yet, and
  /// is trusted to have them all.
  [[nodiscard]] Loan borrow(const std::vector<Element>& links, const Element& element) const {
    Loan loan;
    for (const Element& link : links) {
      const std::optional<size_t> set = linked_set(link, element);
      if (!set) continue;
      const Scope scope = scope_of(sets_[*set], *set);
      const auto row = rows_of_sets_.find(*set);
      const Scope& of_tools = row != rows_of_sets_.end() ? case_.tables[row->second.first].scope : scope;
      for (const Text& name : split_list(link.at("names"))) {
        if (!link.has("element") && !names_of_sets_.contains(scope.qualify(name.value))) continue;
        const std::string own = link.get("prefix", "").value + name.value;
        loan.aliases[own] = scope.qualify(name.value);
        loan.of_tools[own] = of_tools.qualify(name.value);
        loan.lender = of_tools.qualify("");
        if (row != rows_of_sets_.end()) loan.row = row->second.second;
      }
    }
    return loan;
  }

  void check(const Element& element, const Content& content) const {
    for (const Element& given : content.givens) {
      if (holds(given.at("that"), element, dims_)) continue;
      std::string message = given.sentence();
      replace_all(message, "{element}", element.name);
      throw CaseError(element.where, message);
    }
    scheme_.require(content.needs, element);
  }

  /// The particles behind a face stand for its fluid, so they get that one's attributes.
  void adopt_fluid(Element& face) const {
    const Element& fluid = sets_[fluid_of(face, sets_)];
    for (const char* name : {"density", "sound_speed"}) {
      if (fluid.has(name)) face.attributes[name] = fluid.at(name);
    }
  }

  /// Returns the element's scope, with what it has borrowed. `siblings` gains the elements that it adds.
  Scope expand_element(Element& element, Site site, std::vector<Element>* siblings = nullptr) {
    const Component& component = component_of(element);
    check_givens(element, dims_);
    Content content = select_content(element, dims_);
    check(element, content);
    if (is_face(element)) adopt_fluid(element);
    for (const Element& provides : content.provides) case_.provided[provides.at("fact").value] = true;
    if (site.table.empty()) site.table = component.table;

    const Scope own = site.scope;
    const Loan loan = borrow(content.links, element);
    site.scope.aliases = loan.aliases;
    const size_t first_variable = found_.variables.size();
    component.has_rows ? add_row(content.preset, element, site, loan)
                       : bind_attributes(element, read(content.preset, element, site));
    for (const Declaration& each : std::span(found_.variables).subspan(first_variable)) {
      if (site.set) names_of_sets_.insert(each.scope.qualify(each.element.at("name").value));
    }
    take_columns(element, site.table);
    case_.instances.push_back(
        {{element.name, element.where, element.attributes, {}, {}, element.component}, site.scope, site.set});
    require_used(element, std::span(found_.variables).subspan(first_variable));
    add_elements(content.added, element, own, siblings != nullptr ? *siblings : element.children);

    for (size_t k = 0; k < element.children.size(); ++k) {
      if (!element.children[k].component) continue;
      std::vector<Element> more;
      expand_element(element.children[k],
                     {scope_of(element.children[k], k, own), site.sets, site.set, site.table}, &more);
      element.children.insert(element.children.end(), more.begin(), more.end());
      if (element.children.size() > limits::nodes_in_case)
        throw CaseError(element.where, "the components in this element add each other without end.");
    }
    // A second motion is refused here, before its names could clash with those of the first.
    motion_of(element);
    return site.scope;
  }

  /// In their attributes `{scope}` is the name of the scope that they come from.
  void add_elements(std::vector<Element>& added, const Element& element, const Scope& scope,
                    std::vector<Element>& list) const {
    for (Element& each : added) {
      each.where = element.where;
      for (auto& [name, value] : each.attributes) {
        replace_all(value.value, "{scope}.", scope.qualify(""));
        value.where = element.where;
      }
      apply_defaults(list.emplace_back(each), dims_);
    }
  }

  CaseDescription& case_;
  std::vector<Element>& sets_;
  Gatherer& presets_;
  CaseDescription& found_;
  int dims_;
  SchemeInterface scheme_;
  std::map<std::string, size_t> set_numbers_, table_numbers_;
  /// The table and the row of each set that has one.
  std::map<size_t, std::pair<size_t, size_t>> rows_of_sets_;
  /// The full names of the variables and functions of sets.
  std::set<std::string> names_of_sets_;
};

}  // namespace

void expand_elements(CaseDescription& description, const Schema& schema, Gatherer& presets) {
  for (const auto& component : schema.components()) {
    for (const Element& child : component->content) {
      if (child.name == "Provides") description.provided[child.at("fact").value] = false;
    }
  }
  Expander(description, presets).expand();
}

}  // namespace sphlume
