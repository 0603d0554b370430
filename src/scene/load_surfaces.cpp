// The meshes that the loads on solids go onto.
#include <fmt/format.h>

#include "case/schema.hpp"
#include "scene/regions.hpp"
#include "scene/shape_meshes.hpp"
#include "scene/surface_pieces.hpp"

namespace sphlume {
namespace {

class SurfaceBuilder {
 public:
  SurfaceBuilder(const CaseDescription& description, size_t set, const Layout& layout,
                 const RefinedRegions& regions, CalcServer& server)
      : solid_(description.sets[set]),
        variables_(server.variables),
        spacing_(server.particles.search.spacing),
        spacing_at_(finest_spacing_on(set, regions, layout, server)),
        periods_(layout.periods),
        own_(layout.shapes[set]) {
    surface.moves = layout.starts.contains(set);
    if (surface.moves) start_ = layout.starts.at(set);
    Shapes fixed = own_.shapes();
    for (size_t k = 0; k < description.sets.size() && !surface.moves; ++k) {
      if (k != set && fill_of(description.sets[k]) == Fill::shell && !layout.starts.contains(k))
        fixed.insert(fixed.end(), layout.shapes[k].begin(), layout.shapes[k].end());
    }
    fixed_ = ShapeUnion(std::move(fixed));
  }

  void add_own_shapes() { add_shapes(solid_, own_.shapes(), false); }

  /// `within`: how far it may be from the solid's surface.
  void add_other(const Element& element, double within) {
    for (const char* attribute : {"hollow", "open", "sheet"}) {
      if (element.has(attribute))
        throw CaseError(element.where,
                        fmt::format("this mesh only takes loads, and is no solid. Remove '{}'.", attribute));
    }
    TriangleMesh mesh = written_mesh(element, variables_);
    const auto [about, axis] = Pivot::read(element, element.has("rotate"), variables_);
    move(mesh, Pose::moved(axis, about, variables_.number(element.get("rotate", "0")),
                           variables_.point(element.get("translate", "0"))));
    const Bounds box = bounds_of(mesh.vertices);
    const Bounds solid = start_.inverse().to_world(own_.bounds());
    const size_t before = surface.pieces.size();
    SurfaceFit fit = plain_fit(within);
    fit.keeps_faces = true;
    fit.may_be_sheet = [&](const Point& at) { return is_on_sheet(at, within); };
    // One in the wrong unit would be cut into too many pieces.
    if (box.longest_side() < 30 * solid.longest_side()) add_to_surface(mesh, fit, surface);
    surface.is_own = false;
    if (surface.pieces.size() > before) return;
    const int dims = variables_.dims();
    throw CaseError(
        element.where,
        fmt::format("'{}' does not lie on '{}'. It {}, and the solid from {} to {}. Check its 'scale' and "
                    "its place, or give a larger 'within'.",
                    element.at("file").value, solid_.at("name").value,
                    box.empty() ? "misses its 'plane'"
                                : fmt::format("reaches from {} to {}", to_string(box.min, dims),
                                              to_string(box.max, dims)),
                    to_string(solid.min, dims), to_string(solid.max, dims)));
  }

  SampledSurface surface;
  /// Whether the faces of the solid's own mesh files are cut down to the spacing.
  bool subdivides = false;

 private:
  static void move(TriangleMesh& mesh, const Pose& pose) {
    for (Point& vertex : mesh.vertices) vertex = pose.to_world(vertex);
  }

  /// A sheet has no inside by which it could be found, so the box of any mesh stands for it.
  [[nodiscard]] bool is_on_sheet(const Point& at, double within) const {
    return std::ranges::any_of(own_.shapes(), [&](const Shape& shape) {
      return shape.patches &&
             shape.lattice.box.is_near(shape.pose.to_own(start_.to_world(at)), shape.dims(), within);
    });
  }

  /// A point just off the piece, where the solid starts.
  [[nodiscard]] Point beside(const SurfacePiece& piece, double way) const {
    return start_.to_world(along(piece.at, piece.normal, way * 1e-3 * spacing_));
  }

  [[nodiscard]] SurfaceFit plain_fit(double reach) const {
    return {.dims = variables_.dims(),
            .spacing = spacing_,
            .spacing_at = spacing_at_,
            .is_solid = [this](const Point& at) { return own_.contains(start_.to_world(at)); },
            .reach = reach,
            .may_be_sheet = [](const Point& /*at*/) { return false; },
            .is_covered =
                [this](const SurfacePiece& piece) {
                  const Point behind = beside(piece, -1);
                  return fixed_.contains(periods_.wrap(beside(piece, 1))) || periods_.wrap(behind) != behind;
                }};
  }

  /// The shapes are in the order of their elements, and each has the holes of all that is subtracted.
  void add_shapes(const Element& parent, std::span<const Shape> shapes, bool are_holes) {
    size_t count = 0;
    for (const Element& child : parent.children) {
      if (!is_shape(child) || child.name == "Subtract") continue;
      add_shape(child, shapes[count], shapes.first(are_holes ? 0 : count), are_holes);
      ++count;
    }
    std::span<const Shape> holes = shapes.front().holes;
    for (const Element& child : parent.children) {
      if (child.name != "Subtract") continue;
      add_shapes(child, holes, true);
      holes = holes.subspan(
          std::ranges::count_if(child.children, [](const Element& each) { return each.name != "Subtract"; }));
    }
  }

  void add_shape(const Element& element, const Shape& shape, std::span<const Shape> earlier, bool is_hole) {
    const bool is_users = element.name == "Mesh";
    // Water may be on both sides of a vessel that floats.
    const bool needs_outside = shape.cavity && fill_of(solid_) == Fill::rigid;
    const std::vector<Triangle> caps = shape.repair ? shape.repair->added_faces() : std::vector<Triangle>();
    std::optional<TriangleMesh> mesh = is_users        ? written_mesh(element, variables_, caps)
                                       : needs_outside ? std::nullopt
                                                       : plain_mesh(element, shape, spacing_, variables_);
    // Flat faces on a curve, and the repair of a mesh, leave less than the first of these.
    SurfaceFit fit = plain_fit((mesh ? 0.15 : 1) * spacing_);
    if (!mesh) mesh = contour_of(shape);
    move(*mesh, shape.pose.then(start_.inverse()));
    if (!is_users) mesh = refined(*mesh, spacing_, spacing_at_);
    if (is_users && subdivides) mesh = subdivided(*mesh, spacing_at_);
    fit.keeps_faces = is_users;
    if (is_users && !shape.cavity && !is_hole)
      fit.may_be_sheet = [&](const Point& at) { return !contains(shape.holes, start_.to_world(at)); };
    // Where two shapes are flush, the load goes to the first.
    fit.is_covered = [&, is_covered = fit.is_covered](const SurfacePiece& piece) {
      return is_covered(piece) || std::ranges::any_of(earlier, [&](const Shape& other) {
               return other.contains(beside(piece, -1)) &&
                      (!other.cavity || other.cavity->space.contains(beside(piece, 1)));
             });
    };
    add_to_surface(*mesh, fit, surface);
  }

  const Element& solid_;
  Variables& variables_;
  double spacing_;
  SpacingAt spacing_at_;
  Periods periods_;
  /// From where the solid is written to where it starts, which is where shapes are.
  Pose start_;
  /// Its shapes; and those with all others that it never moves against.
  ShapeUnion own_, fixed_;
};

void place_surface(const Declaration& declaration, const CaseDescription& description, const Layout& layout,
                   const RefinedRegions& regions, CalcServer& server) {
  const Element& element = declaration.element;
  const std::optional<size_t> set = server.particles.sets.parse(element.at("on")).single();
  if (!set || !component_of(description.sets[*set]).has_solid_shapes())
    throw CaseError(element.where, "'on' must name one wall or body.");
  SurfaceBuilder builder(description, *set, layout, regions, server);
  builder.subdivides = element.flag("subdivide");
  const double within = element.has("within") ? server.variables.positive(element, "within")
                                              : 2 * server.particles.search.spacing;
  for (const Element& child : element.children) {
    if (child.name == "Mesh") builder.add_other(child, within);
  }
  if (builder.surface.is_own) builder.add_own_shapes();
  if (builder.surface.pieces.empty()) {
    throw CaseError(element.where,
                    fmt::format("other solids cover all of '{}', so no fluid can load it. Name another.",
                                element.at("on").value));
  }
  server.surfaces[declaration.scope.qualify("")] =
      std::make_shared<SampledSurface>(std::move(builder.surface));
}

}  // namespace

void place_surfaces(const CaseDescription& description, const Layout& layout, const RefinedRegions& regions,
                    CalcServer& server) {
  Mistakes mistakes;
  for (const auto* list : {&description.zones, &description.probes}) {
    for (const Declaration& each : *list) {
      if (component_of(each.element).place == Component::Place::surface)
        mistakes.attempt([&] { place_surface(each, description, layout, regions, server); });
    }
  }
  mistakes.raise();
}

}  // namespace sphlume
