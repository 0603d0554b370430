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
      {{"hollow", "flag", "",
        "Whether the shape is a hollow vessel, with walls outside its surface. Default: `false`"},
       {"open", "names", "",
        "The sides of a vessel to leave open, named before any rotation: `left`, `right`, `front`, `back`, "
        "`bottom`, `top`"},
       {"rotate", "number", "rad", "The angle by which the shape is rotated. Default: 0"},
       {"about", "vector", "m", "The centre of rotation. Default: the origin"},
       {"axis", "vector", "", "The axis of rotation in 3D, such as `x`, `-y` or a vector"},
       {"translate", "vector", "m", "The translation of the shape, applied after the rotation. Default: 0"}});
  return {tag, help, attributes};
}

Declarations shapes() {
  const AttributeDeclaration low{"min", "vector", "m", "The lower corner of the box"};
  const AttributeDeclaration high{"max", "vector", "m", "The upper corner of the box"};
  const AttributeDeclaration radius{"radius", "number", "m", "The radius"};
  const AttributeDeclaration scale{"scale", "number", "m",
                                   "The file's unit of length, such as 0.001 for millimetres. Default: 1"};
  const AttributeDeclaration plane{"plane", "text", "",
                                   "The plane of the cross-section in a 2D case, such as `y=0`"};
  return {
      shape("Box", "A solid box, or in 2D a rectangle.", {low, high}),
      shape("Tank", "A hollow box, with walls outside its faces.", {low, high}),
      shape("Sphere", "A sphere, or in 2D a disc.", {{"center", "vector", "m", "The centre"}, radius}),
      shape("Cylinder", "A cylinder, in 3D only.",
            {{"from", "vector", "m", "The centre of one end face"},
             {"to", "vector", "m", "The centre of the other end face"},
             radius}),
      shape("Polygon", "A polygon, or in 3D a prism.",
            {{"points", "points", "m",
              "The polygon's vertices. In 3D they have the two coordinates other than `along`"},
             {"along", "choice", "", "The axis of extrusion in 3D. Default: `y`", {"x", "y", "z"}},
             {"min", "number", "m", "The coordinate on the axis `along` where the prism starts, in 3D"},
             {"max", "number", "m", "The coordinate on the axis `along` where the prism ends, in 3D"}}),
      shape("Mesh",
            "The volume that [a surface mesh](geometry.md#meshes) encloses, or its cross-section in 2D.",
            {{"file", "file", "", "The mesh file: STL, OBJ, PLY, legacy VTK or VTP"},
             scale,
             {"mirror",
              "choice",
              "",
              "Adds the mirror image in the plane where this coordinate of the file is 0, as for half a hull",
              {"x", "y", "z"}},
             {"sheet", "flag", "",
              "Whether a wall treats the surface, open or closed, as a thin plate with no interior. Default: "
              "`false`"},
             plane}),
      shape(
          "Terrain", "The ground below [a terrain or bathymetry](terrain.md), or its cross-section in 2D.",
          {{"file", "file", "", "The elevation data: a raster, or XYZ points"},
           {"min", "vector", "m",
            "The lower x and y of the window of data to use. Default: the file's extent"},
           {"max", "vector", "m",
            "The upper x and y of the window of data to use. Default: the file's extent"},
           {"rim", "number", "m", "The top elevation of a wall around the terrain's edge. Default: no wall"},
           {"bottom", "number", "m", "The elevation of a flat underside, which a fluid or a body needs"},
           {"gaps", "number", "m", "How to fill places without data: an elevation, or `interpolate`"},
           {"no_data", "value", "", "The values that mark missing elevations (NoData), or `none`"},
           scale,
           {"vertical_scale", "number", "m",
            "The file's unit of elevation. Use -1 for depths in metres. Default: `scale`"},
           {"band", "number", "", "The raster band that holds the elevations, counted from 1"},
           {"columns", "names", "", "The column names of an XYZ file whose header lacks them"},
           plane,
           {"line", "points", "m",
            "The points, in plan view, that the cross-section of a 2D case runs through"}}),
      shape("Region", "The part of a box in which a condition holds.",
            {low, high, {"where", "text", "", "The condition, as a formula of `r`"}}),
      {"Fill",
       "The space that the walls enclose, filled with fluid up to a level.",
       {{"level", "number", "m", "The elevation of the free surface"},
        {"at", "vector", "m", "A point inside the one pool to fill. By default all pools are filled"}}},
      {"Particles",
       "Particles [read from a file](cases.md#particles-from-a-file), either as a shape or as a set of their "
       "own with no physics.",
       {{"name", "text", "", "The name of the set, if the particles form one of their own"},
        {"file", "file", "", "The particle file: a table, or an output frame"}}},
      {"Subtract", "Shapes that are subtracted from the other shapes of their set."},
      {"Copies",
       "Replaces its body with [copies](bodies.md#copies), one for each row of a table.",
       {{"file", "file", "", "The table, with one row for each copy"}}}};
}

Declarations variables() {
  const AttributeDeclaration name{"name", "text", "", "A unique name"};
  const AttributeDeclaration help{"help", "text", "", "A one-line description, for the reference pages"};
  const AttributeDeclaration coarser{
      "coarser", "name", "",
      "The variable or field on the next coarser refinement level that supplies the value"};
  const AttributeDeclaration finer{
      "finer", "name", "",
      "The variable or field on the next finer refinement level that supplies the value"};
  const AttributeDeclaration nodes{"nodes", "name", "",
                                   "The variable or field on a solid's nodes that supplies the value"};
  const std::string types = "The data type: `float`, `int`, `uint`, `long`, `ulong`, `vec`, `mat` or `axial`";
  return {
      {"Variables", "Holds the [variables](cases.md#variables), fields, functions and tables."},
      {"Variable",
       "A named value, list or array, which `--set` and parameter sweeps can change.",
       {name,
        {"value", "value", "",
         "The initial value. It may be a formula of `t` if no tool writes the variable. Default: 0"},
        {"type", "text", "", types + ". Add `*` for an array. Default: `float`"},
        {"length", "number", "", "The number of elements in an array"},
        {"count", "number", "", "The number of values, which makes the variable a list"},
        {"kind",
         "choice",
         "",
         "The kind of variable. No tool may change a `constant`. Default: `variable`",
         {"variable", "constant", "varying", "fact"}},
        {"levels",
         "choice",
         "",
         "The refinement levels that compute the value. With `coarsest`, the other levels get a copy",
         {"each", "coarsest"}},
        coarser,
        finer,
        nodes,
        help}},
      {"Field",
       "A quantity with a value for each particle.",
       {name,
        {"value", "value", "", "The initial value, as a formula of `r` and of earlier fields. Default: 0"},
        {"type", "text", "", types + ". Default: `float`"},
        {"rate", "text", "",
         "The name of a second field to declare, which the model integrates as this field's time derivative"},
        coarser,
        finer,
        nodes,
        {"particles", "name", "",
         "The field of a solid's particles that supplies this field's values on the nodes"},
        help}},
      {"Function",
       "A named formula, which is substituted wherever it is called.",
       {name,
        {"of", "names", "", "The names of the function's parameters"},
        {"type", "text", "", "The data type that the function must return"},
        help},
       "The function's formula"},
      {"Table",
       "A data file, each of whose columns becomes [a function](cases.md#functions-from-a-table) of the "
       "first column.",
       {name,
        {"file", "file", "", "The file that holds the table"},
        {"columns", "names", "",
         "The names of the leading columns, which override the header's. `-` skips a column"},
        {"takes", "names", "", "In a component, the element's attributes that are passed on to the table"}}},
      {"Signal",
       "A table's single data column, with its mean removed, passed through a linear filter.",
       {name,
        {"of", "name", "", "The `Table` that holds the input signal"},
        {"gain", "number", "",
         "The filter's gain, as a formula of the angular frequency `omega`. Default: 1"},
        {"lead", "number", "rad",
         "The filter's phase lead, as a formula of the angular frequency `omega`. Default: 0"}}}};
}

Declarations pipeline() {
  const AttributeDeclaration before{"before", "name", "", "The tool or anchor that this comes before"};
  const AttributeDeclaration after{"after", "name", "", "The tool or anchor that this comes after"};
  return {{"Tools",
           "Holds [tools](tools.md) and anchors.",
           {{"nodes", "name", "", "The set on whose [nodes](components.md#nodes) the tools run"}}},
          {"Tool",
           "A [tool](tools.md) of any type, such as a plug-in's.",
           {},
           "The text that the tool's type takes, such as statements"},
          {"Anchor",
           "A named place in [the pipeline](formulas.md#the-pipeline).",
           {{"name", "text", "", "A unique name"},
            before,
            after,
            {"help", "text", "", "A one-line description, for the reference pages"}}},
          {"Axis",
           "An axis of a `pair-histogram`, which bins the pairs by a formula.",
           {{"name", "text", "", "The prefix of the axis's column names"},
            {"value", "number", "", "The quantity to bin by, as a formula of the pair"},
            {"min", "number", "", "The lower edge of the first bin"},
            {"max", "number", "", "The upper edge of the last bin"},
            {"bins", "number", "", "The number of bins"},
            {"scale", "choice", "", "The spacing of the bins. Default: `linear`", {"linear", "log"}}}},
          {"Initial",
           "Initial conditions: statements that set fields at the start, in double precision.",
           {{"on", "names", "", "The particle sets to initialise"}},
           "Statements"},
          {"Require",
           "An input check, which rejects the case unless a condition holds.",
           {{"that", "text", "", "The condition that must hold"},
            {"warning", "text", "", "The kind of warning to give instead of rejecting the case"}},
           "The message"},
          {"Column",
           "Adds a formula of scalars to `probes.csv`, or to the file of the `report` that holds it.",
           {{"name", "text", "", "The column's heading. Default: the formula"},
            {"value", "value", "", "The column's value, as a formula of scalars"},
            {"unit", "text", "", "The unit that plots show"},
            {"unit_2d", "text", "", "The unit in a 2D case. Default: `unit`"},
            {"weight", "number", "",
             "The weight of a refinement level's value in the sum over levels. Default: 1 on the coarsest "
             "level, and 0 on the others"}}},
          {"Plugin",
           "Loads a [library of tools](extending.md#plug-ins).",
           {{"file", "file", "", "The plug-in's shared library"}}},
          {"Preset",
           "A [file of variables and tools](formulas.md#writing-a-preset), to include or to be the model."},
          {"Choice",
           "Includes the part of a preset that `Model` names.",
           {{"name", "text", "",
             "The attribute of `Model` that selects the part, which is also the folder of the shipped parts"},
            {"default", "text", "", "The part to use if `Model` names none"},
            {"optional", "flag", "", "Whether the part may be `none`. Default: `false`"},
            before,
            after}},
          {"ForEachRate",
           "A template that is repeated for each field with a rate. Inside it, they are called `field` and "
           "`rate`."},
          {"ForEachField",
           "A template that is repeated for each of the case's own fields. Inside it, the field is called "
           "`field`.",
           {{"of",
             "choice",
             "",
             "The fields to repeat the template for. Default: `all`",
             {"all", "reals", "integers"}}}}};
}

Declarations settings() {
  return {
      {"Case",
       "A whole [case](cases.md). Units are SI, angles are in radians, and the last axis is up.",
       {{"dims", "choice", "", "The number of dimensions", {"2", "3"}},
        {"spacing", "number", "m", "The initial particle spacing, which sets the resolution"},
        {"gravity", "vector", "m/s²",
         "The acceleration of gravity, which may be a formula of `t`. Default: 9.81 downward"},
        {"precision",
         "choice",
         "",
         "The floating-point precision on the device and in output frames. Default: `single`",
         {"single", "double"}},
        {"binning", "choice", "",
         "The algorithm that sorts particles into cells for the neighbour search. Default: `radix`",
         sort_algorithms}}},
      {"Include",
       "Reads a case, a preset or a component as a part of this file.",
       {{"file", "preset", "", "The path of the file, or the name of a shipped preset"},
        {"dims",
         "choice",
         "",
         "The number of dimensions that the case must have for the file to be read",
         {"2", "3"}},
        {"if_declared", "name", "", "A variable that must already be declared for the file to be read"}}},
      {"Model", "Chooses the [parts and parameters](model.md#parts) of the model, or another preset."},
      {"Periodic",
       "Makes the domain periodic along an axis.",
       {{"axis", "choice", "", "The periodic axis", {"x", "y", "z"}},
        {"min", "number", "m", "The coordinate of the lower periodic boundary"},
        {"max", "number", "m", "The coordinate of the upper periodic boundary"}}},
      {"Domain",
       "[The computational domain](cases.md#the-domain): a box outside which fluid is removed and counted as "
       "lost.",
       {{"min", "vector", "m",
         "The lower corner of the domain. Default: that of all particle sets, plus a margin"},
        {"max", "vector", "m",
         "The upper corner of the domain. Default: that of all particle sets, plus a margin"},
        {"max_loss", "number", "",
         "The fraction of the fluid that may leave the domain before the run fails. Default: 0.05"}}},
      {"Probes",
       "Holds the probes, which are the columns of `probes.csv`.",
       {{"every", "number", "s", "The sampling interval. Default: every time step"}}},
      {"Time",
       "The duration of the run.",
       {{"end", "number", "s", "The simulation time at which the run ends"},
        {"steps", "number", "", "The number of time steps to run, as an alternative to `end`"},
        {"horizon", "number", "s",
         "The duration that the domain and the sound speed are chosen for. Default: `end`"}}},
      {"Output",
       "The output of [frames](output.md#frames), which are snapshots of the particles. The first and the "
       "last are always written.",
       {{"every", "number", "s", "The time between frames"},
        {"fields", "names", "", "The fields to write. Default: `u`, `rho`, `p` and the case's own fields"},
        {"format", "choice", "", "The file format of the frames. Default: `hdf`", frame_formats},
        {"compress", "flag", "", "Whether the frames are compressed. Default: `false`"}}}};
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
