#pragma once

// The solid that a mesh was meant to be, whatever faults its export has.
#include <optional>

#include "geometry/holes.hpp"
#include "geometry/nesting.hpp"
#include "geometry/shape.hpp"

namespace sphlume {

/// What is made of a surface that is open by more than a gap.
enum class OpenSurfaces : std::uint8_t {
  capped,
  /// As `capped`, but one whose faces are written for both sides is a sheet.
  capped_unless_two_sided,
  /// The whole mesh is a sheet, and needs no repair.
  sheets
};

class MeshSolid {
 public:
  /// Gaps of up to a spacing are closed.
  MeshSolid(TriangleMesh mesh, double spacing, OpenSurfaces open_surfaces);
  MeshSolid(const MeshSolid&) = delete;
  MeshSolid& operator=(const MeshSolid&) = delete;

  /// The holes with a nearly flat rim, which were capped; the widest first.
  [[nodiscard]] const std::vector<Hole>& capped() const { return capped_; }
  /// Those for which no cap can be guessed. If there is any, the solid is not to be trusted.
  [[nodiscard]] const std::vector<Hole>& unclosed() const { return unclosed_; }

  /// The faces of the file, and then those that close it.
  [[nodiscard]] const TriangleMesh& mesh() const { return shells_.mesh; }
  /// It is at least a spacing long on each axis, or empty if no face has three different corners.
  [[nodiscard]] const Bounds& box() const { return box_; }
  [[nodiscard]] bool is_sheet() const { return !windings_; }
  [[nodiscard]] bool contains(const Point& point) const;
  [[nodiscard]] bool has_cavity() const;
  [[nodiscard]] bool is_in_cavity(const Point& point) const;
  /// The faces that close it, and are part of its surface.
  [[nodiscard]] std::vector<Triangle> added_faces() const;
  /// How often the area round this point of a face counts as surface: twice on a sheet, and not at all where
  /// an added face has the same on both sides.
  [[nodiscard]] int sides_at(size_t face, const Point& point) const;

 private:
  void find_sheets(const std::vector<Hole>& holes, OpenSurfaces open_surfaces);
  [[nodiscard]] bool ends_on_others(const Hole& hole) const;

  double spacing_;
  ShellMesh shells_;
  Bounds box_;
  std::vector<ShellKind> kinds_;
  std::optional<WindingNumbers> windings_;
  std::vector<int> weights_;
  std::vector<Hole> capped_, unclosed_;
};

/// Widens the sides that are shorter than `least` about their middles.
Bounds at_least(Bounds box, double least, int dims);

}  // namespace sphlume
