#include "setup/mesh_file.hpp"

#include <fmt/format.h>

#include "core/files.hpp"

namespace sphlume {

Triangles read_mesh_file(const Text& name) {
  const std::filesystem::path path = existing_path(name);
  const std::string ending = lower_case(path.extension().string());
  if (ending != ".stl" && ending != ".obj" && ending != ".ply") {
    throw CaseError(name.where,
                    fmt::format("'{}' is not named as a mesh. Export it as .stl, .obj or .ply.", name.value));
  }
  Triangles triangles;
  reinterpret_cast<void (*)(const char*, const char*, Triangles&)>(
      module_function("meshes.so", "sphlume_read_mesh", "meshes are read through VTK", name.where))(
      path.c_str(), &ending[1], triangles);
  const auto is_finite = [](const Triangle& corners) {
    return std::isfinite(norm(corners[0]) + norm(corners[1]) + norm(corners[2]));
  };
  if (triangles.empty() || !std::ranges::all_of(triangles, is_finite)) {
    throw CaseError(name.where, fmt::format("'{}' has no surface that can be read. It may be cut short, or "
                                            "in another format. Export it again.",
                                            name.value));
  }
  return triangles;
}

}  // namespace sphlume
