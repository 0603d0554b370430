#include "setup/mesh_file.hpp"

#include <dlfcn.h>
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
  void* module = dlopen(module_path("meshes.so").c_str(), RTLD_LAZY);
  if (module == nullptr) {
    throw CaseError(name.where, fmt::format("meshes are read through VTK, which is missing: {}. Install "
                                            "libvtk9-dev, and build Sphlume again.",
                                            dlerror()));
  }
  Triangles triangles;
  reinterpret_cast<void (*)(const char*, const char*, Triangles&)>(dlsym(module, "sphlume_read_mesh"))(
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
