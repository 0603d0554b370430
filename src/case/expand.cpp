#include "case/expand.hpp"

#include <span>
#include <utility>

#include "case/givens.hpp"
#include "case/instantiate.hpp"
#include "case/links.hpp"
#include "case/needs.hpp"
#include "case/shared_presets.hpp"
#include "case/tables.hpp"
#include "core/files.hpp"
#include "core/limits.hpp"

namespace sphlume {
namespace {

/// What a component holds for one element, once every `when` is decided.
struct Content {
  Element preset;
  std::vector<Element> givens, needs, provides, shows, links;
  /// Elements of other components. They join the element's parent, or else its own children.
  std::vector<Element> added;
};

Content select_content(const Element& element, int dims, std::span<const Declaration> zones) {
  Content content;
  const std::map<std::string, std::vector<Element>*> lists{{"Given", &content.givens},
                                                           {"Needs", &content.needs},
                                                           {"Provides", &content.provides},
                                                           {"Shows", &content.shows},
                                                           {"Link", &content.links}};
  for (const Element& child : component_of(element).content) {
    if (child.name == "Shared" || !applies(child, element, dims, zones)) continue;
    std::vector<Element>& list = child.component              ? content.added
                                 : lists.contains(child.name) ? *lists.at(child.name)
                                                              : content.preset.children;
    list.emplace_back(child).attributes.erase("when");
  }
  return content;
}

/// Where an element is expanded.
struct Site {
  Scope scope;
  /// What `these` stands for.
  std::optional<Text> sets;
  std::optional<size_t> set;
  /// Where its columns go.
  std::string table;
  /// That of the element which holds it.
  Scope parent;
};

class Expander {
 public:
  Expander(CaseDescription& description, Gatherer& presets)
      : case_(description),
        sets_(description.sets),
        presets_(presets),
        found_(presets.found),
        dims_(std::stoi(presets.dims)),
        links_(description.sets),
        tables_(description.tables, presets, dims_) {
    scheme_.add(case_.variables);
    scheme_.add(found_.tools);
    for (const auto& [variable, scope, value_scope] : case_.variables) {
      if (variable.name == "Field" && !scope.is_preset()) presets.own_fields.push_back(variable);
    }
  }

  void expand() {
    const Text totals{resource_path("presets/parts/totals.xml").string(), {}};
    instantiate(preset_including(totals), case_.settings, Scope().inner("totals"), {}, presets_);
    case_.totals = std::exchange(found_.columns, {});
    std::vector<Declaration> own_columns = std::exchange(case_.columns, {});
    read_shared_presets(case_, presets_, dims_);
    case_.columns = std::exchange(found_.columns, {});
    // Nodes may be held by any other set, wherever that is written, and borrow its names.
    for (const bool has_nodes : {false, true}) {
      for (size_t k = 0; k < sets_.size(); ++k) {
        if (sets_[k].component && sets_[k].component->has_nodes == has_nodes)
          expand_element(sets_[k], {scope_of(sets_[k], k), sets_[k].at("name"), k});
      }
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
    Content content = select_content(element, dims_, case_.zones);
    check(element, content);
    if (is_face(element)) adopt_fluid(element);
    for (const Element& provides : content.provides) case_.provided[provides.at("fact").value] = true;
    for (const Element& shows : content.shows) case_.shown_fields.push_back({shows, site.scope});
    if (site.table.empty()) site.table = component.table;

    const Scope own = site.scope;
    const Loan loan = links_.borrow(content.links, element, site.set);
    site.scope.aliases = loan.aliases;
    const size_t first_variable = found_.variables.size();
    if (holds(component.rows_when, element, dims_)) {
      const Table& table = tables_.add_row(content.preset, element, site.scope, site.sets, loan, site.parent);
      if (site.set) links_.add_row(*site.set, table);
    } else {
      bind_attributes(element, instantiate(content.preset, element, site.scope, site.sets, presets_), dims_);
    }
    const std::span<const Declaration> variables = std::span(found_.variables).subspan(first_variable);
    if (site.set) links_.add_names(variables);
    take_columns(element, site.table);
    case_.instances.push_back(
        {{element.name, element.where, element.attributes, {}, {}, element.component}, site.scope, site.set});
    require_used(element, variables);
    add_elements(content.added, element, own, siblings != nullptr ? *siblings : element.children);

    for (size_t k = 0; k < element.children.size(); ++k) {
      if (!element.children[k].component) continue;
      std::vector<Element> more;
      expand_element(element.children[k],
                     {scope_of(element.children[k], k, own), site.sets, site.set, site.table, own}, &more);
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
  Links links_;
  TableBuilder tables_;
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
