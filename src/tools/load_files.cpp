#include "tools/load_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/files.hpp"
#include "io/table.hpp"
#include "io/vtk_xml.hpp"

namespace sphlume {

/// A corner gets the share of its linear shape function, so the nodal forces have the same resultant and
/// moment as those on the pieces.
LoadFrame::LoadFrame(const SampledSurface& surface, int dims, const Pose& pose,
                     const std::vector<Point>& forces, const std::vector<Point>& balance, const Numbers& heat)
    : surface_(surface),
      dims_(dims),
      pose_(pose),
      sides_(std::ranges::any_of(surface.pieces, &SurfacePiece::is_back) ? 2 : 1,
             {Numbers(surface.mesh.faces.size()), Numbers(heat.empty() ? 0 : surface.mesh.faces.size()),
              std::vector<Point>(surface.mesh.faces.size())}),
      forces_(surface.mesh.vertices.size()),
      balance_(forces_) {
  for (size_t k = 0; k < surface.pieces.size(); ++k) {
    const SurfacePiece& piece = surface.pieces[k];
    const double area = norm(vector_area(surface.mesh.triangle(piece.face), dims));
    const double push = -dot(forces[k], piece.normal);
    Side& side = sides_[piece.is_back ? 1 : 0];
    side.pressure[piece.face] += push / area;
    if (!heat.empty()) side.heat_flux[piece.face] += heat[k] / area;
    side.shear[piece.face] = along(side.shear[piece.face], along(forces[k], piece.normal, push), 1 / area);
    for (int corner = 0; corner < dims; ++corner) {
      const std::uint32_t vertex = surface.mesh.faces[piece.face][corner];
      forces_[vertex] = along(forces_[vertex], along(forces[k], balance[k], 1), piece.shares[corner]);
      balance_[vertex] = along(balance_[vertex], balance[k], piece.shares[corner]);
    }
  }
}

Numbers LoadFrame::in_world(const std::vector<Point>& vectors) const {
  Numbers parts;
  for (const Point& vector : vectors) std::ranges::copy(pose_.turn(vector), std::back_inserter(parts));
  return parts;
}

void LoadFrame::write_mesh(const std::filesystem::path& path, double t, Number real) const {
  SetFrame frame{
      t,
      dims_,
      {},
      {array_of("force", real, 3, in_world(forces_)), array_of("balance", real, 3, in_world(balance_))}};
  for (const Point& vertex : surface_.mesh.vertices) frame.points.push_back(pose_.to_world(vertex));
  Numbers corners;
  for (const Face& face : surface_.mesh.faces)
    corners.insert(corners.end(), face.begin(), face.begin() + dims_);
  std::vector<PointArray> of_faces;
  for (const Side& side : sides_) {
    const std::string prefix = of_faces.empty() ? "" : "back_";
    of_faces.push_back(array_of(prefix + "pressure", real, 1, side.pressure));
    of_faces.push_back(array_of(prefix + "shear", real, 3, in_world(side.shear)));
    if (!side.heat_flux.empty()) of_faces.push_back(array_of(prefix + "heat_flux", real, 1, side.heat_flux));
  }
  write_vtp(path, frame, corners, frame.dims, of_faces);
}

void LoadFrame::write_table(const std::filesystem::path& path, double t) const {
  const std::array prefixes{"", "force.", "own.", "own_force."};
  const size_t vectors = surface_.moves ? 4 : 2;
  std::vector<std::string> headers{"t", "node"};
  for (const char* prefix : std::span(prefixes).first(vectors)) {
    for (int axis = 0; axis < dims_; ++axis) headers.push_back(fmt::format("{}{}", prefix, "xyz"[axis]));
  }
  std::string table = csv_header(headers);
  for (size_t k = 0; k < forces_.size(); ++k) {
    const Point& vertex = surface_.mesh.vertices[k];
    const std::array row{pose_.to_world(vertex), pose_.turn(forces_[k]), vertex, forces_[k]};
    table += fmt::format("{},{}", t, k + 1);
    for (const Point& vector : std::span(row).first(vectors))
      table += fmt::format(",{}", fmt::join(std::span(vector).first(dims_), ","));
    table += '\n';
  }
  replace_file(path, table);
}

}  // namespace sphlume
