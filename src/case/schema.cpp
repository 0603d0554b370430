#include "case/schema.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "case/rules.hpp"

namespace sphlume {
namespace {

using Words = std::vector<std::string>;

const Words shapes{"Box", "Tank", "Sphere", "Cylinder", "Polygon", "Mesh", "Region", "Particles", "Subtract"};

bool contains(const Words& words, const std::string& word) {
  return std::ranges::find(words, word) != words.end();
}

void mend_attributes(Element& element, const Words& required, const Words& optional, Mistakes& mistakes) {
  Words valid = required;
  valid.insert(valid.end(), optional.begin(), optional.end());
  for (const auto& [name, value] : std::map(element.attributes)) {
    if (contains(valid, name)) continue;
    mistakes.add({value.where,
                  fmt::format("<{}> has no attribute '{}'. {}", element.name, name, suggest(name, valid))});
    element.attributes.erase(name);
    if (const auto meant = what_was_meant(name, valid)) element.attributes.emplace(*meant, value);
  }
  for (const std::string& name : required) mistakes.attempt([&] { static_cast<void>(element.at(name)); });
}

/// Returns whether it could be put right.
bool mend_name(Element& child, const std::string& parent, Mistakes& mistakes) {
  const Words& valid = element_rules().at(parent).children;
  if (contains(valid, child.name)) return true;
  Words homes;
  for (const auto& [name, other] : element_rules()) {
    if (contains(other.children, child.name)) homes.push_back("<" + name + ">");
  }
  mistakes.add(
      {child.where, fmt::format("<{}> cannot hold <{}>. {}", parent, child.name,
                                homes.empty() ? suggest(child.name, valid)
                                              : fmt::format("It belongs in {}.", fmt::join(homes, " or ")))});
  const auto meant = homes.empty() ? what_was_meant(child.name, valid) : std::nullopt;
  child.name = meant.value_or(child.name);
  return meant.has_value();
}

bool mend_element(Element& element, Mistakes& mistakes) {
  const ElementRule& rule = element_rules().at(element.name);
  if (!rule.any_attribute) mend_attributes(element, rule.required, rule.optional, mistakes);
  if (element.has_text() && !rule.takes_text) {
    mistakes.add({element.where,
                  fmt::format("<{}> takes no text, but has some. Use an attribute, or <!-- a comment -->.",
                              element.name)});
  }
  bool is_mended = true;
  for (Element& child : element.children)
    is_mended = mend_name(child, element.name, mistakes) && mend_element(child, mistakes) && is_mended;
  return is_mended;
}

}  // namespace

const std::map<std::string, ElementRule>& element_rules() {
  const auto plus = [](Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
  };
  static const Words placed{"translate", "rotate", "about", "axis"};
  static const Words formed = plus(placed, {"hollow", "open"});
  static const ElementRule opening{
      {"name", "direction"},
      {"min", "max", "center", "radius", "fluid", "velocity", "discharge", "pressure", "level"}};
  static const Words tied{"name", "at", "with", "length"};
  static const std::map<std::string, ElementRule> table{
      {"Case",
       {.optional = {"dims", "spacing", "gravity", "precision", "binning"},
        .children = {"Include", "Variables", "Initial",  "Require",   "Fluid",    "Wall",        "Body",
                     "Inlet",   "Outlet",    "Absorber", "Particles", "Periodic", "Plugin",      "Model",
                     "Domain",  "Tools",     "Probes",   "Time",      "Output",   "ForEachRate", "Column"}}},
      {"Preset",
       {.children = {"Include", "Choice", "Variables", "Initial", "Require", "Plugin", "Tools", "ForEachRate",
                     "ForEachField", "Column"}}},
      {"Include", {{"file"}, {"dims"}}},
      {"Variables", {.children = {"Variable", "Field", "Function"}}},
      {"Variable", {.required = {"name"}, .optional = {"value", "type", "length", "kind"}}},
      {"Field", {.required = {"name"}, .optional = {"value", "type", "rate"}}},
      {"Function", {.required = {"name"}, .optional = {"of", "type"}, .takes_text = true}},
      {"Initial", {.optional = {"on"}, .takes_text = true}},
      {"Require", {.required = {"that"}, .takes_text = true}},
      {"ForEachRate", {.children = {"Variables", "Tools"}}},
      {"ForEachField", {.children = {"Variables", "Tools"}}},
      {"Column", {.required = {"value"}, .optional = {"name"}}},
      {"Choice", {{"name", "default"}, {"optional", "before", "after"}}},
      {"Fluid",
       {{"name", "density"},
        {"viscosity", "velocity", "pressure", "sound_speed", "surface_tension"},
        plus(shapes, {"Fill"})}},
      {"Wall", {{"name"}, {"slip", "roughness", "velocity"}, plus(shapes, {"Motion", "Waves"})}},
      {"Waves",
       {{"height", "depth"},
        {"kind", "maker", "period", "hinge", "level", "direction", "start", "ramp", "order", "gamma", "seed",
         "components"}}},
      {"Absorber", {{"from", "to"}, {"strength", "velocity"}}},
      {"Body",
       {{"name"},
        {"density", "mass", "center", "inertia", "products", "velocity", "angular_velocity", "lock", "hinge",
         "axis", "slip", "roughness", "friction"},
        plus(shapes, {"Load", "Spring", "Damper", "Mooring", "Copies"})}},
      {"Copies", {.required = {"file"}}},
      {"Load", {.optional = {"force", "torque", "at"}}},
      {"Spring", {{"to", "stiffness"}, plus(tied, {"damping"})}},
      {"Mooring", {{"to", "stiffness"}, plus(tied, {"damping"})}},
      {"Damper", {.optional = {"damping", "angular_damping"}}},
      {"Inlet", opening},
      {"Outlet", opening},
      {"Motion", {.optional = plus(placed, {"file", "columns"})}},
      {"Fill", {{"level"}, {"at"}}},
      {"Box", {{"min", "max"}, formed}},
      {"Tank", {{"min", "max"}, plus(placed, {"open"})}},
      {"Sphere", {{"center", "radius"}, formed}},
      {"Cylinder", {{"from", "to", "radius"}, formed}},
      {"Polygon", {{"points"}, plus(formed, {"along", "min", "max"})}},
      {"Mesh", {{"file"}, plus(formed, {"scale", "sheet", "plane"})}},
      {"Region", {{"min", "max", "where"}, placed}},
      {"Particles", {.required = {"file"}, .optional = {"name"}}},
      {"Subtract", {.children = shapes}},
      {"Periodic", {.required = {"axis", "min", "max"}}},
      {"Plugin", {.required = {"file"}}},
      {"Model", {.any_attribute = true}},
      {"Domain", {.optional = {"min", "max", "max_loss"}}},
      {"Tools", {.children = {"Tool", "Anchor"}}},
      {"Tool", {.children = {"Tool", "Column", "Axis"}, .takes_text = true, .any_attribute = true}},
      {"Axis", {.required = {"name", "value", "min", "max", "bins"}, .optional = {"scale"}}},
      {"Anchor", {.required = {"name"}, .optional = {"before", "after"}}},
      {"Probes", {.optional = {"every"}, .children = {"Pressure", "Velocity", "Level", "Force"}}},
      {"Pressure", {{"name", "at"}, {"with", "diameter"}}},
      {"Velocity", {{"name", "at"}, {"with"}}},
      {"Level", {{"name", "at"}, {"with"}}},
      {"Force", {{"name", "on"}, {"about", "with"}}},
      {"Time", {.optional = {"end", "steps", "horizon"}}},
      {"Output", {.optional = {"every", "format", "fields", "compress"}}},
  };
  return table;
}

bool is_shape(const Element& element) { return element.name == "Fill" || contains(shapes, element.name); }

void check_attributes(const Element& element, const Words& required, const Words& optional) {
  Element copy{element.name, element.where, element.attributes};
  Mistakes mistakes;
  mend_attributes(copy, required, optional, mistakes);
  mistakes.raise();
}

void check_schema(Element& root, Mistakes& mistakes) {
  if (root.name != "Case" && root.name != "Preset") {
    throw CaseError(
        root.where,
        fmt::format("the file starts with <{}>, but a case starts with <Case>. If it is one of AQUAgpusph's, "
                    "run it with: sphlume aquagpusph -d 2|3 -i FILE",
                    root.name));
  }
  // These show an editor to the schema.
  for (const char* hint : {"xmlns:xsi", "xsi:noNamespaceSchemaLocation"}) root.attributes.erase(hint);
  if (!mend_element(root, mistakes)) mistakes.raise();
}

}  // namespace sphlume
