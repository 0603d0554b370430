// VTK's XML format for polygonal data.
#include "meshes/builder.hpp"
#include "meshes/formats.hpp"
#include "meshes/vtk_outline.hpp"

namespace sphlume {
namespace {

void add_piece(const VtkPiece& piece, const VtkStorage& storage, MeshBuilder& mesh) {
  const auto count_of = [&](const std::string& what) {
    return static_cast<double>(storage.whole_number(piece.attributes, "NumberOf" + what));
  };
  const auto first = static_cast<double>(mesh.vertex_count());
  const double points = count_of("Points");
  if (points > 0) mesh.add_vertices(storage.read(piece.array("Points"), 0, 3 * points));
  for (const std::string kind : {"Polys", "Strips"}) {
    if (count_of(kind) == 0) continue;
    CellList cells{storage.read(piece.array(kind, "offsets"), 0, count_of(kind))};
    cells.corners = storage.read(piece.array(kind, "connectivity"), 0, cells.ends.back());
    // Each piece numbers its own points from 0.
    for (double& corner : cells.corners) corner = corner >= 0 && corner < points ? first + corner : -1;
    for (size_t k = 0; k < cells.ends.size(); ++k)
      kind == "Polys" ? mesh.add_polygon(cells.cell(k, storage.file))
                      : mesh.add_strip(cells.cell(k, storage.file));
  }
}

}  // namespace

TriangleMesh read_vtp(std::string_view bytes, const std::string& file) {
  const VtkOutline outline = read_vtk_outline(StoredBytes::of(bytes), file, {"Points", "Polys", "Strips"});
  if (attribute_of(outline.storage.root, "type") != "PolyData")
    throw CaseError({file}, "this is not VTK's PolyData. Extract the surface, and save that.");
  MeshBuilder mesh(file);
  for (const VtkPiece& piece : outline.pieces) add_piece(piece, outline.storage, mesh);
  return std::move(mesh).finish();
}

}  // namespace sphlume
