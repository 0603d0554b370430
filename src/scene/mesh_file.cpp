#include "scene/mesh_file.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "core/files.hpp"
#include "geometry/mesh.hpp"
#include "meshes/formats.hpp"

namespace sphlume {

namespace {

/// The plane goes through the origin. Vertices in it serve both halves.
void add_mirror_image(TriangleMesh& mesh, int axis) {
  std::vector<std::uint32_t> images(mesh.vertices.size());
  for (std::uint32_t vertex = 0; vertex < images.size(); ++vertex) {
    Point image = mesh.vertices[vertex];
    image[axis] = -image[axis];
    images[vertex] = image[axis] == 0 ? vertex : mesh.vertices.size();
    if (image[axis] != 0) mesh.vertices.push_back(image);
  }
  // Faces in the plane close one half, and would be inside the whole.
  std::erase_if(mesh.faces, [&](const Face& face) {
    return std::ranges::all_of(face, [&](std::uint32_t vertex) { return images[vertex] == vertex; });
  });
  for (const auto& [a, b, c] : std::vector(mesh.faces))
    mesh.faces.push_back({images[a], images[c], images[b]});
}

}  // namespace

TriangleMesh read_mesh_file(const Element& element, Variables& variables) {
  const Text& name = element.at("file");
  const double scale = element.has("scale") ? variables.positive(element, "scale") : 1;
  const std::filesystem::path path = existing_path(name);
  const auto* format =
      std::ranges::find(mesh_formats, lower_case(path.extension().string()), &MeshFormat::ending);
  if (format == mesh_formats.end()) {
    throw CaseError(
        name.where,
        fmt::format("'{}' is not named as a mesh. Export it as .stl, .obj, .ply, .vtk or .vtp.", name.value));
  }
  const std::string bytes = read_file(path, name.where);
  TriangleMesh mesh;
  try {
    mesh = format->read(bytes, name.value);
  } catch (const CaseError& error) {
    throw CaseError(name.where, error.what());
  }
  for (Point& vertex : mesh.vertices) {
    vertex = scaled(vertex, scale);
    if (norm(vertex) >= farthest_vertex)
      throw CaseError(name.where,
                      fmt::format("a 'scale' of {} makes '{}' far too large.", scale, name.value));
  }
  if (element.has("mirror")) add_mirror_image(mesh, element.choice("mirror", {"x", "y", "z"}).front() - 'x');
  return mesh;
}

std::optional<SectionPlane> read_plane(const Element& element, Variables& variables) {
  if (variables.dims() == 3) {
    if (element.has("plane"))
      throw CaseError(element.where, "'plane' takes a mesh's section for a case in 2D. In 3D, remove it.");
    return std::nullopt;
  }
  return read_section_plane(element, variables);
}

namespace {

std::string describe(const Hole& hole) {
  const Bounds box = bounds_of(hole.rim);
  const Point diagonal = between(box.min, box.max);
  return fmt::format("{:.3g} m across, round {} in the file's axes", norm(diagonal),
                     to_string(along(box.min, diagonal, 0.5), 3));
}

void require_inside(const MeshSolid& solid, const Element& element) {
  const std::string& name = element.at("file").value;
  if (solid.box().empty())
    throw CaseError(element.where, fmt::format("no face of '{}' has an area. Export it again.", name));
  if (!solid.unclosed().empty()) {
    throw CaseError(
        element.where,
        fmt::format(
            R"('{}' has a hole that cannot be capped, so it has no inside. The hole is {}; its rim is not flat, )"
            R"(or the whole mesh is. Close it, give half a hull its 'mirror', or use it in a wall with sheet="true".)",
            name, describe(solid.unclosed().front())));
  }
}

void warn_of_caps(const MeshSolid& solid, const Element& element) {
  if (const size_t count = solid.capped().size(); count > 0) {
    spdlog::warn("{}: capped {} in '{}'{} {}.", to_string(element.where),
                 count == 1 ? "a hole" : fmt::format("{} holes", count), element.at("file").value,
                 count == 1 ? "," : ". The widest is", describe(solid.capped().front()));
  }
}

}  // namespace

SectionPlane read_section_plane(const Element& element, Variables& variables) {
  const Text plane = element.get("plane", "");
  const size_t equals = plane.value.find('=');
  std::string name = lower_case(plane.value.substr(0, equals));
  std::erase(name, ' ');
  if (equals == std::string::npos || (name != "x" && name != "y" && name != "z")) {
    throw CaseError(
        element.where,
        fmt::format(
            R"(in 2D a <{}> needs the 'plane' of its section: x, y or z and a value, as in plane="y=0".)",
            element.name));
  }
  return SectionPlane{name.front() - 'x', variables.number({plane.value.substr(equals + 1), plane.where})};
}

Form read_mesh(const Element& element, double spacing, const Element& parent, Variables& variables) {
  const bool may_be_sheet = component_of(parent).has_solid_shapes() && !element.flag("hollow");
  if (element.flag("sheet") && !may_be_sheet)
    throw CaseError(element.where, "a sheet has no inside, so it can only be a plain part of a wall.");
  const std::optional<SectionPlane> plane = read_plane(element, variables);
  const OpenSurfaces open_surfaces = element.flag("sheet") ? OpenSurfaces::sheets
                                     : may_be_sheet && fill_of(parent) == Fill::shell
                                         ? OpenSurfaces::capped_unless_two_sided
                                         : OpenSurfaces::capped;
  const auto solid =
      std::make_shared<const MeshSolid>(read_mesh_file(element, variables), spacing, open_surfaces);
  require_inside(*solid, element);
  if (variables.level == 0) warn_of_caps(*solid, element);
  if (!plane) return form_of(solid, spacing);
  if (std::optional<Form> section = section_of(solid, *plane, spacing)) return *section;
  const Bounds& box = solid->box();
  throw CaseError(
      element.where,
      fmt::format("the 'plane' misses '{}', which reaches from {} = {:.6g} to {:.6g} m once it is scaled.",
                  element.at("file").value, "xyz"[plane->axis], box.min[plane->axis], box.max[plane->axis]));
}

}  // namespace sphlume
