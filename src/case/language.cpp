#include "case/language.hpp"

namespace sphlume {

std::map<std::string, ElementRule> language_rules() {
  using Words = std::vector<std::string>;
  const auto plus = [](Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
  };
  const Words placed{"translate", "rotate", "about", "axis"};
  const Words formed = plus(placed, {"hollow", "open"});
  const Words of_any_file{"Include", "Variables", "Initial", "Require", "Plugin", "Tools", "Column"};
  return {
      {"Case",
       {.optional = {"dims", "spacing", "gravity", "precision", "binning"},
        .children = plus(of_any_file, {"Particles", "Periodic", "Model", "Domain", "Probes", "Time", "Output",
                                       "ForEachRate"})}},
      {"Preset", {.children = plus(of_any_file, {"Choice", "ForEachRate", "ForEachField"})}},
      {"Component",
       {{"element"},
        {"in", "extends", "abstract", "fill", "nodes", "solid", "whole", "facing", "place", "rows", "reads",
         "scope", "table", "levels"},
        plus(of_any_file, {"Help", "Attribute", "Given", "Needs", "Provides", "Shows", "Link", "Shared"})}},
      {"Help", {.takes_text = true}},
      {"Attribute",
       {.required = {"name"},
        .optional = {"required", "when", "unit", "choices", "default", "check", "direction", "functions"},
        .takes_text = true}},
      {"Given", {.required = {"that"}, .takes_text = true}},
      {"Needs", {.optional = {"fields", "variables", "functions", "anchors"}}},
      {"Provides", {{"fact"}, {"field"}}},
      {"Shows", {{"field"}, {"as", "nodes"}}},
      {"Link", {{"to", "names"}, {"prefix", "element", "other"}}},
      {"Shared", {.required = {"file"}}},
      {"Include", {{"file"}, {"dims", "if_declared"}}},
      {"Variables", {.children = {"Variable", "Field", "Function", "Table", "Signal"}}},
      {"Variable",
       {.required = {"name"},
        .optional = {"value", "type", "length", "count", "kind", "coarser", "finer", "levels", "nodes",
                     "help"}}},
      {"Field",
       {.required = {"name"},
        .optional = {"value", "type", "rate", "coarser", "finer", "nodes", "particles", "help"}}},
      {"Function", {.required = {"name"}, .optional = {"of", "type", "help"}, .takes_text = true}},
      {"Table", {{"name"}, {"file", "columns", "takes"}}},
      {"Signal", {{"name", "of"}, {"gain", "lead"}}},
      {"Initial", {.optional = {"on"}, .takes_text = true}},
      {"Require", {.required = {"that"}, .optional = {"warning"}, .takes_text = true}},
      {"ForEachRate", {.children = {"Variables", "Tools"}}},
      {"ForEachField", {.optional = {"of"}, .children = {"Variables", "Tools"}}},
      {"Column", {.required = {"value"}, .optional = {"name", "unit", "unit_2d", "weight"}}},
      {"Choice", {{"name", "default"}, {"optional", "before", "after"}}},
      {"Copies", {.required = {"file"}}},
      {"Fill", {{"level"}, {"at"}}},
      {"Box", {{"min", "max"}, formed}},
      {"Tank", {{"min", "max"}, plus(placed, {"open"})}},
      {"Sphere", {{"center", "radius"}, formed}},
      {"Cylinder", {{"from", "to", "radius"}, formed}},
      {"Polygon", {{"points"}, plus(formed, {"along", "min", "max"})}},
      {"Mesh", {{"file"}, plus(formed, {"scale", "mirror", "sheet", "plane"})}},
      {"Terrain",
       {{"file"},
        plus(placed, {"min", "max", "rim", "bottom", "gaps", "no_data", "scale", "vertical_scale", "band",
                      "columns", "plane", "line"})}},
      {"Region", {{"min", "max", "where"}, placed}},
      {"Particles", {.required = {"file"}, .optional = {"name"}}},
      {"Subtract", {.children = shape_names}},
      {"Periodic", {.required = {"axis", "min", "max"}}},
      {"Plugin", {.required = {"file"}}},
      {"Model", {.any_attribute = true}},
      {"Domain", {.optional = {"min", "max", "max_loss"}}},
      {"Tools", {.optional = {"nodes"}, .children = {"Tool", "Anchor"}}},
      {"Tool", {.children = {"Tool", "Column", "Axis"}, .takes_text = true, .any_attribute = true}},
      {"Axis", {.required = {"name", "value", "min", "max", "bins"}, .optional = {"scale"}}},
      {"Anchor", {.required = {"name"}, .optional = {"before", "after", "help"}}},
      {"Probes", {.optional = {"every"}}},
      {"Time", {.optional = {"end", "steps", "horizon"}}},
      {"Output", {.optional = {"every", "format", "fields", "compress"}}},
  };
}

}  // namespace sphlume
