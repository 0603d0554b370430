// The help, the units and the types of the elements of the language itself. Components declare their own.
#include "cli/declarations.hpp"
#include "io/frame_formats.hpp"
#include "primitives/sort.hpp"

namespace sphlume {
namespace {

using Attributes = std::vector<AttributeDeclaration>;
using Declarations = std::vector<ElementDeclaration>;

/// With the attributes that place a shape and make a vessel of it. A shape gets those that it has.
ElementDeclaration shape(const char* tag, const char* help, Attributes attributes) {
  attributes.insert(
      attributes.end(),
      {{"hollow", "flag", "", "Makes it a vessel, with walls outside its surface; `false`"},
       {"open", "names", "",
        "The sides of a vessel to leave off, as it stands before it is turned: `left`, `right`, `front`, "
        "`back`, `bottom`, `top`"},
       {"rotate", "number", "rad", "The angle by which it is turned; 0"},
       {"about", "vector", "m", "The point that it is turned about; the origin"},
       {"axis", "vector", "", "In 3D, the direction that it is turned about: `x`, `-y` or a vector"},
       {"translate", "vector", "m", "How far it is then moved; 0"}});
  return {tag, help, attributes};
}

Declarations shapes() {
  const AttributeDeclaration low{"min", "vector", "m", "The lower corner"};
  const AttributeDeclaration high{"max", "vector", "m", "The upper corner"};
  const AttributeDeclaration radius{"radius", "number", "m", "Its radius"};
  const AttributeDeclaration scale{"scale", "number", "m", "The file's unit, as 0.001 for millimetres; 1"};
  const AttributeDeclaration plane{"plane", "text", "", "In 2D, the plane of the section, such as `y=0`"};
  return {
      shape("Box", "A box that is solid throughout.", {low, high}),
      shape("Tank", "A hollow box, with walls outside its faces.", {low, high}),
      shape("Sphere", "A sphere, or in 2D a disc.", {{"center", "vector", "m", "Its centre"}, radius}),
      shape("Cylinder", "A cylinder, in 3D only.",
            {{"from", "vector", "m", "The centre of one end"},
             {"to", "vector", "m", "That of the other"},
             radius}),
      shape("Polygon", "A polygon, or in 3D a prism.",
            {{"points", "points", "m", "Its corners. In 3D they give the two axes other than `along`"},
             {"along", "choice", "", "In 3D, the axis of the prism; `y`", {"x", "y", "z"}},
             {"min", "number", "m", "In 3D, where it starts on that axis"},
             {"max", "number", "m", "Where it ends"}}),
      shape("Mesh", "What [a mesh](geometry.md#meshes) encloses, or its section in 2D.",
            {{"file", "file", "", "STL, OBJ, PLY, legacy VTK or VTP"},
             scale,
             {"sheet", "flag", "", "In a wall, takes any surface as a plate with no inside; `false`"},
             plane}),
      shape("Terrain", "What lies under [the ground](terrain.md), or its section in 2D.",
            {{"file", "file", "", "A raster, or XYZ points"},
             {"min", "vector", "m", "The lower x and y of the part that is used; those of the file"},
             {"max", "vector", "m", "The upper ones"},
             {"rim", "number", "m", "The height of the top of a wall round the edge; none"},
             {"bottom", "number", "m", "The height of a flat underside, which a fluid or a body needs"},
             {"gaps", "number", "m", "A height for places that have none, or `interpolate`"},
             {"no_data", "value", "", "The values that stand for no height, or `none`"},
             scale,
             {"vertical_scale", "number", "m", "The same for heights, and -1 for depths; `scale`"},
             {"band", "number", "", "That of a raster which holds the heights, from 1"},
             {"columns", "names", "", "The names of the columns of points, if no header has them"},
             plane,
             {"line", "points", "m", "In 2D, the points in the plan that the section runs through"}}),
      shape("Region", "The part of a box in which a condition holds.",
            {low, high, {"where", "text", "", "A formula of `r`"}}),
      {"Fill",
       "The fluid that the walls hold up to a height.",
       {{"level", "number", "m", "The height of its surface"},
        {"at", "vector", "m", "A point of the one pool to fill; all are"}}},
      {"Particles",
       "Particles [from a file](cases.md#particles-from-a-file): a shape, or by itself a set with no "
       "physics.",
       {{"name", "text", "", "That of the set, if it is one"}, {"file", "file", "", "A table or a frame"}}},
      {"Subtract", "Shapes that are taken out of the others of their set."},
      {"Copies",
       "Puts [a copy of its body](bodies.md#copies) at each row of a table, in place of the body itself.",
       {{"file", "file", "", "The table"}}}};
}

Declarations variables() {
  const AttributeDeclaration name{"name", "text", "", "A name of its own"};
  const AttributeDeclaration help{"help", "text", "", "A sentence on it, for the reference"};
  const AttributeDeclaration coarser{"coarser", "name", "",
                                     "What it takes its value from on the coarser level"};
  const AttributeDeclaration finer{"finer", "name", "", "What it takes its value from on the finer level"};
  const AttributeDeclaration nodes{"nodes", "name", "", "What it takes its value from on a solid's nodes"};
  const std::string types = "`float`, `int`, `uint`, `long`, `ulong`, `vec`, `mat` or `axial`";
  return {
      {"Variables", "Holds the [variables](cases.md#variables), fields, functions and tables."},
      {"Variable",
       "One value, a list or an array. `--set` and a sweep can change it.",
       {name,
        {"value", "value", "", "At the start. If no tool writes it, it may follow `t`; 0"},
        {"type", "text", "", types + ", or one with `*` for an array; `float`"},
        {"length", "number", "", "That of an array"},
        {"count", "number", "", "Makes it a list of so many"},
        {"kind",
         "choice",
         "",
         "No tool may change a `constant`; `variable`",
         {"variable", "constant", "varying", "fact"}},
        {"levels", "choice", "", "The levels of spacing that work it out", {"each", "coarsest"}},
        coarser,
        finer,
        nodes,
        help}},
      {"Field",
       "A value for each particle.",
       {name,
        {"value", "value", "", "At the start, as a formula of `r` and of earlier fields; 0"},
        {"type", "text", "", types + "; `float`"},
        {"rate", "text", "", "Declares a field of this name too, which the model integrates into this one"},
        coarser,
        finer,
        nodes,
        {"particles", "name", "", "The field of a solid's particles that its nodes take"},
        help}},
      {"Function",
       "A formula that is put in wherever it is called.",
       {name, {"of", "names", "", "Its parameters"}, {"type", "text", "", "That which it must give"}, help},
       "The formula"},
      {"Table",
       "Makes each column of a file [a function](cases.md#functions-from-a-table) of the first.",
       {name,
        {"file", "file", "", "The table"},
        {"columns", "names", "", "The names of its first columns, in place of a header's. `-` skips one"},
        {"takes", "names", "", "In a component, the element's attributes that it gets as its own"}}},
      {"Signal",
       "The one column of a table, less its mean, through a linear filter.",
       {name,
        {"of", "name", "", "The table"},
        {"gain", "number", "", "A formula of `omega`; 1"},
        {"lead", "number", "rad", "The phase, as a formula of `omega`; 0"}}}};
}

Declarations pipeline() {
  const AttributeDeclaration before{"before", "name", "", "The tool or anchor that it comes before"};
  const AttributeDeclaration after{"after", "name", "", "The one that it comes after"};
  return {
      {"Tools",
       "Holds [tools](tools.md) and anchors.",
       {{"nodes", "name", "", "A set on whose [nodes](components.md#nodes) they run"}}},
      {"Tool", "A [tool](tools.md) of any type, such as a plug-in's.", {}, "What its type takes"},
      {"Anchor",
       "A named place in [the pipeline](formulas.md#the-pipeline).",
       {{"name", "text", "", "A name of its own"}, before, after, {"help", "text", "", "A sentence on it"}}},
      {"Axis",
       "Has a `pair-histogram` bin by a formula of the pair.",
       {{"name", "text", "", "What its columns' names start with"},
        {"value", "number", "", "The formula"},
        {"min", "number", "", "Where the bins start"},
        {"max", "number", "", "Where they end"},
        {"bins", "number", "", "Their number"},
        {"scale", "choice", "", "How they are spread; `linear`", {"linear", "log"}}}},
      {"Initial",
       "Sets fields at the start, in double precision.",
       {{"on", "names", "", "The sets that it runs for"}},
       "Statements"},
      {"Require",
       "Refuses the case unless a condition holds.",
       {{"that", "text", "", "The condition"},
        {"warning", "text", "", "Gives a warning of this kind, and refuses nothing"}},
       "The message"},
      {"Column",
       "Adds a formula of scalars to `probes.csv`, or to the file of the `report` that holds it.",
       {{"name", "text", "", "Its heading; the formula"},
        {"value", "value", "", "The formula"},
        {"unit", "text", "", "That which plots show"},
        {"unit_2d", "text", "", "The same in 2D; `unit`"},
        {"weight", "number", "", "What a level of spacing counts for in the sum of all; 1 on the coarsest"}}},
      {"Plugin", "Loads a [library of tools](extending.md#plug-ins).", {{"file", "file", "", "The library"}}},
      {"Preset",
       "A [file of variables and tools](formulas.md#writing-a-preset), to include or to be the model."},
      {"Choice",
       "Includes the part of a preset that `Model` names.",
       {{"name", "text", "", "The attribute of `Model`, and the folder of the shipped parts"},
        {"default", "text", "", "The part that is taken if `Model` names none"},
        {"optional", "flag", "", "Whether the part may be `none`; `false`"},
        before,
        after}},
      {"ForEachRate", "Is repeated for each field with a rate, which it calls `field` and `rate`."},
      {"ForEachField",
       "Is repeated for each of the case's own fields, which it calls `field`.",
       {{"of", "choice", "", "The fields that count; `all`", {"all", "reals", "integers"}}}}};
}

Declarations settings() {
  return {
      {"Case",
       "A whole [case](cases.md). Units are SI, angles are in radians, and the last axis is up.",
       {{"dims", "choice", "", "The number of dimensions", {"2", "3"}},
        {"spacing", "number", "m", "That of the particles"},
        {"gravity", "vector", "m/s²", "It may be a formula of `t`; 9.81 down"},
        {"precision", "choice", "", "Of numbers on the device and in frames; `single`", {"single", "double"}},
        {"binning", "choice", "", "The sort that puts particles into cells; `radix`", sort_algorithms}}},
      {"Include",
       "Reads a case, a preset or a component as a part of this file.",
       {{"file", "preset", "", "Its path, or the name of a shipped preset"},
        {"dims", "choice", "", "Reads it only in a case of so many dimensions", {"2", "3"}},
        {"if_declared", "name", "", "Reads it only if this variable has been declared before"}}},
      {"Model", "Chooses the [parts and parameters](model.md#parts) of the model, or another preset."},
      {"Periodic",
       "Makes the domain periodic along an axis.",
       {{"axis", "choice", "", "The axis", {"x", "y", "z"}},
        {"min", "number", "m", "Where the period starts"},
        {"max", "number", "m", "Where it ends"}}},
      {"Domain",
       "[The box](cases.md#the-domain) outside which fluid is removed and counted.",
       {{"min", "vector", "m", "The lower corner; that of all sets, with a margin"},
        {"max", "vector", "m", "The upper corner"},
        {"max_loss", "number", "", "The part of the fluid that may leave before the run fails; 0.05"}}},
      {"Probes",
       "Holds the probes, which are the columns of `probes.csv`.",
       {{"every", "number", "s", "The time between rows; each step"}}},
      {"Time",
       "When the run ends.",
       {{"end", "number", "s", "The time at which it does"},
        {"steps", "number", "", "The number of steps, in place of that"},
        {"horizon", "number", "s", "The time that the domain and the sound speed are chosen for; `end`"}}},
      {"Output",
       "[The frames](output.md#frames). The first and the last are always written.",
       {{"every", "number", "s", "The time between them"},
        {"fields", "names", "", "Those that they hold; `u`, `rho`, `p` and the case's own"},
        {"format", "choice", "", "That of their files; `hdf`", frame_formats},
        {"compress", "flag", "", "Whether they are compressed; `false`"}}}};
}

}  // namespace

const std::map<std::string, ElementDeclaration>& language_help() {
  static const auto by_tag = [] {
    std::map<std::string, ElementDeclaration> all;
    for (const Declarations& group : {shapes(), variables(), pipeline(), settings()}) {
      for (const ElementDeclaration& each : group) all[each.tag] = each;
    }
    return all;
  }();
  return by_tag;
}

}  // namespace sphlume
