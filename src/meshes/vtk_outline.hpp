#pragma once

// The pieces of a file in one of VTK's XML formats, and the arrays that each declares.
#include <memory>

#include "meshes/vtk_arrays.hpp"

namespace sphlume {

struct VtkPiece {
  XmlAttributes attributes;
  /// By the element that they are in, such as "Points".
  std::map<std::string, std::vector<VtkArray>> sections;

  /// The first in a section, of this name if one is given. One that is missing has no type.
  [[nodiscard]] const VtkArray& array(const std::string& section, const std::string& name = "") const;
};

struct VtkOutline {
  VtkStorage storage;
  std::vector<VtkPiece> pieces;
};

/// It keeps the arrays of these sections, and reads no data that are appended.
VtkOutline read_vtk_outline(const StoredBytes& bytes, const std::string& file,
                            const std::set<std::string>& sections);

}  // namespace sphlume
